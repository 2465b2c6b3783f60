// Adds two short vectors, with grids that leave most of the card idle.
#include "../inputs.hpp"

constexpr int n = 1 << 15;

__device__ void add(const float* a, const float* b, float* sum) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    sum[i] = a[i] + b[i];
}

__global__ void one_thread(const float* a, const float* b, float* sum) { add(a, b, sum); }

__global__ void one_warp(const float* a, const float* b, float* sum) { add(a, b, sum); }

__global__ void one_block(const float* a, const float* b, float* sum) { add(a, b, sum); }

__global__ void one_thread_blocks(const float* a, const float* b, float* sum) { add(a, b, sum); }

int main() {
  float *a = uniform<float>(n), *b = uniform<float>(n), *sum = zeros<float>(n);
  one_thread<<<1, 1>>>(a, b, sum);
  one_warp<<<1, 32>>>(a, b, sum);
  one_block<<<1, 512>>>(a, b, sum);
  one_thread_blocks<<<n, 1>>>(a, b, sum);
  return finish();
}
