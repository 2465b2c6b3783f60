// Adds up the gravity that a few heavy bodies exert on many light ones.
#include "../inputs.hpp"

constexpr int light_count = 1 << 15, heavy_count = 128;

template <class InverseCube>
__device__ void attract(const float4* light, const float4* heavy, float4* forces,
                        InverseCube inverse_cube) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float4 body = light[i];
  float4 force = {};
  for (int j = 0; j < heavy_count; ++j) {
    const float4 other = heavy[j];
    const float x = other.x - body.x, y = other.y - body.y, z = other.z - body.z;
    const float pull = other.w * inverse_cube(x * x + y * y + z * z + 1e-4f);
    force.x += pull * x;
    force.y += pull * y;
    force.z += pull * z;
  }
  forces[i] = force;
}

__global__ void double_power(const float4* light, const float4* heavy, float4* forces) {
  attract(light, heavy, forces,
          [](double square) { return static_cast<float>(pow(square, -1.5)); });
}

__global__ void root_and_division(const float4* light, const float4* heavy, float4* forces) {
  attract(light, heavy, forces, [](float square) { return 1 / (square * sqrtf(square)); });
}

__global__ void reciprocal_root(const float4* light, const float4* heavy, float4* forces) {
  attract(light, heavy, forces, [](float square) {
    const float inverse = rsqrtf(square);
    return inverse * inverse * inverse;
  });
}

int main() {
  const auto* light = reinterpret_cast<float4*>(uniform<float>(4 * light_count));
  const auto* heavy = reinterpret_cast<float4*>(uniform<float>(4 * heavy_count));
  float4* forces = zeros<float4>(light_count);
  double_power<<<light_count / 128, 128>>>(light, heavy, forces);
  root_and_division<<<light_count / 128, 128>>>(light, heavy, forces);
  reciprocal_root<<<light_count / 128, 128>>>(light, heavy, forces);
  return finish();
}
