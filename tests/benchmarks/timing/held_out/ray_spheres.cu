// Shades each pixel by the nearest sphere that its ray hits.
#include "../inputs.hpp"

constexpr int side = 512, count = 96, tile = 16;

struct Sphere {
  float x, y, z, radius, brightness;
};

__constant__ Sphere constant_spheres[count];

__device__ void trace(const Sphere* spheres, int size, float* image) {
  const int x = blockIdx.x * tile + threadIdx.x, y = blockIdx.y * tile + threadIdx.y;
  float nearest = -INFINITY, shade = 0;
  for (int i = 0; i < size; ++i) {
    const Sphere& sphere = spheres[i];
    const float across = x - sphere.x, down = y - sphere.y;
    const float inside = sphere.radius * sphere.radius - across * across - down * down;
    if (inside <= 0) continue;
    const float bulge = sqrtf(inside);
    if (sphere.z + bulge <= nearest) continue;
    nearest = sphere.z + bulge;
    shade = sphere.brightness * bulge / sphere.radius;
  }
  image[y * side + x] = shade;
}

__global__ void spheres_in_global(const Sphere* spheres, float* image) {
  trace(spheres, count, image);
}

__global__ void spheres_in_constant(float* image) { trace(constant_spheres, count, image); }

__global__ void spheres_in_shared(const Sphere* spheres, float* image) {
  __shared__ Sphere staged[count];
  const int thread = threadIdx.y * tile + threadIdx.x;
  if (thread < count) staged[thread] = spheres[thread];
  __syncthreads();  // Every ray is tested against every sphere.
  trace(staged, count, image);
}

__global__ void culled_per_tile(const Sphere* spheres, float* image) {
  __shared__ Sphere candidates[count];
  __shared__ int size;
  const int thread = threadIdx.y * tile + threadIdx.x;
  if (thread == 0) size = 0;
  __syncthreads();  // The list must be empty before anyone adds to it.
  if (thread < count) {
    const Sphere sphere = spheres[thread];
    const float across = fabsf(sphere.x - (blockIdx.x + 0.5f) * tile),
                down = fabsf(sphere.y - (blockIdx.y + 0.5f) * tile);
    if (fmaxf(across, down) < sphere.radius + tile / 2) candidates[atomicAdd(&size, 1)] = sphere;
  }
  __syncthreads();  // Every ray is tested against the whole list.
  trace(candidates, size, image);
}

int main() {
  const Sphere* spheres = generated<Sphere>(count, [](std::size_t) {
    const auto below = [](double limit) { return static_cast<float>(random_below(limit)); };
    return Sphere{below(side), below(side), below(side), 10 + below(60), below(1)};
  });
  cudaMemcpyToSymbol(constant_spheres, spheres, count * sizeof(Sphere), 0,
                     cudaMemcpyDeviceToDevice);
  float* image = zeros<float>(side * side);
  const dim3 grid(side / tile, side / tile), block(tile, tile);
  spheres_in_global<<<grid, block>>>(spheres, image);
  spheres_in_constant<<<grid, block>>>(image);
  spheres_in_shared<<<grid, block>>>(spheres, image);
  culled_per_tile<<<grid, block>>>(spheres, image);
  return finish();
}
