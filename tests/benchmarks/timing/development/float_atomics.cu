// Takes a dot product with atomic additions of floats.
#include "../inputs.hpp"

constexpr int n = 1 << 19, slots = 1024;

__device__ float product(const float* a, const float* b) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  return a[i] * b[i];
}

__global__ void one_word(const float* a, const float* b, float* sums) {
  atomicAdd(sums, product(a, b));
}

__global__ void many_words(const float* a, const float* b, float* sums) {
  atomicAdd(&sums[(blockIdx.x * blockDim.x + threadIdx.x) % slots], product(a, b));
}

__global__ void shared_word(const float* a, const float* b, float* sums) {
  __shared__ float sum;
  if (threadIdx.x == 0) sum = 0;
  __syncthreads();  // The sum is zero before any thread adds to it.
  atomicAdd(&sum, product(a, b));
  __syncthreads();  // Every product is in before the sum is read.
  if (threadIdx.x == 0) atomicAdd(sums, sum);
}

__global__ void once_per_warp(const float* a, const float* b, float* sums) {
  float sum = product(a, b);
  for (int half = 16; half > 0; half /= 2) sum += __shfl_down_sync(~0u, sum, half);
  if (threadIdx.x % 32 == 0) atomicAdd(sums, sum);
}

int main() {
  float *a = uniform<float>(n), *b = uniform<float>(n), *sums = zeros<float>(slots);
  one_word<<<n / 256, 256>>>(a, b, sums);
  many_words<<<n / 256, 256>>>(a, b, sums);
  shared_word<<<n / 256, 256>>>(a, b, sums);
  once_per_warp<<<n / 256, 256>>>(a, b, sums);
  return finish();
}
