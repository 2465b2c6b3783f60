// Sums the electrostatic potential of a molecule at each point of a plane.
#include "../inputs.hpp"

constexpr int side = 256, count = 384, points_per_thread = 4;
constexpr float spacing = 0.125f;

__constant__ float4 constant_atoms[count];  // The charge is in `w`.

__device__ float squared_distance(float4 atom, int x, int y) {
  const float across = x * spacing - atom.x, down = y * spacing - atom.y;
  return across * across + down * down + atom.z * atom.z;
}

__global__ void scatter_from_atoms(const float4* atoms, float* potential) {
  const float4 atom = atoms[threadIdx.x];
  const int y = blockIdx.x;
  for (int step = 0; step < side; ++step) {
    const int x = (step + threadIdx.x) % side;  // Neighbouring threads add to different points.
    atomicAdd(&potential[y * side + x], atom.w / sqrtf(squared_distance(atom, x, y)));
  }
}

__global__ void gather_at_points(const float4* atoms, float* potential) {
  const int x = threadIdx.x, y = blockIdx.x;
  double sum = 0;
  for (int i = 0; i < count; ++i)
    sum += atoms[i].w / sqrt(static_cast<double>(squared_distance(atoms[i], x, y)));
  potential[y * side + x] = sum;
}

__global__ void reciprocal_root(float* potential) {
  const int x = threadIdx.x, y = blockIdx.x;
  float sum = 0;
  for (int i = 0; i < count; ++i)
    sum += constant_atoms[i].w * rsqrtf(squared_distance(constant_atoms[i], x, y));
  potential[y * side + x] = sum;
}

__global__ void several_points(float* potential) {
  constexpr int stride = side / points_per_thread;
  const int x = threadIdx.x, y = blockIdx.x;
  float sums[points_per_thread] = {};
  for (int i = 0; i < count; ++i) {
    const float4 atom = constant_atoms[i];
    for (int j = 0; j < points_per_thread; ++j)
      sums[j] += atom.w * rsqrtf(squared_distance(atom, x + j * stride, y));
  }
  for (int j = 0; j < points_per_thread; ++j) potential[y * side + x + j * stride] = sums[j];
}

int main() {
  const float4* atoms = generated<float4>(count, [](std::size_t) {
    const auto below = [](double limit) { return static_cast<float>(random_below(limit)); };
    return float4{below(side * spacing), below(side * spacing), 1 + below(8), below(2) - 1};
  });
  cudaMemcpyToSymbol(constant_atoms, atoms, count * sizeof(float4), 0, cudaMemcpyDeviceToDevice);
  float* potential = zeros<float>(side * side);
  scatter_from_atoms<<<side, count>>>(atoms, potential);
  gather_at_points<<<side, side>>>(atoms, potential);
  reciprocal_root<<<side, side>>>(potential);
  several_points<<<side, side / points_per_thread>>>(potential);
  return finish();
}
