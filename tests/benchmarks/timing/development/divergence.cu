// Iterates a map, with the same total of rounds shared out among threads in three ways.
#include "../inputs.hpp"

constexpr int n = 1 << 20;

__device__ float iterate(float x, int rounds) {
  for (int r = 0; r < rounds; ++r) x = x * x * 0.5f + 0.25f;
  return x;
}

__global__ void long_warps(float* values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = iterate(values[i], i / 32 % 8 == 0 ? 1024 : 16);
}

__global__ void long_lanes(float* values) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = iterate(values[i], i % 8 == 0 ? 1024 : 16);
}

__global__ void balanced(float* values, int rounds) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = iterate(values[i], rounds);
}

int main() {
  float* values = uniform<float>(n);
  long_warps<<<n / 256, 256>>>(values);
  long_lanes<<<n / 256, 256>>>(values);
  balanced<<<n / 256, 256>>>(values, 142);
  return finish();
}
