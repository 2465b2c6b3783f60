// Sums an array, down to one partial sum for each block.
#include "../inputs.hpp"

constexpr int n = 1 << 22, block_size = 256;

__global__ void divergent_tree(const float* values, float* sums) {
  __shared__ float partial[block_size];
  partial[threadIdx.x] = values[blockIdx.x * block_size + threadIdx.x];
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();  // This round reads what the last one wrote.
    if (threadIdx.x % (2 * step) == 0) partial[threadIdx.x] += partial[threadIdx.x + step];
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = partial[0];
}

__global__ void strided_tree(const float* values, float* sums) {
  __shared__ float partial[block_size];
  partial[threadIdx.x] = values[blockIdx.x * block_size + threadIdx.x];
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();  // This round reads what the last one wrote.
    const unsigned i = 2 * step * threadIdx.x;
    if (i < blockDim.x) partial[i] += partial[i + step];
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = partial[0];
}

__global__ void sequential_tree(const float* values, float* sums) {
  __shared__ float partial[block_size];
  const int i = blockIdx.x * 2 * block_size + threadIdx.x;
  partial[threadIdx.x] = values[i] + values[i + block_size];
  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    __syncthreads();  // This round reads what the last one wrote.
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = partial[0];
}

__global__ void shuffles(const float* values, float* sums) {
  __shared__ float warp_sums[block_size / 32];
  float sum = 0;
  for (int i = blockIdx.x * block_size + threadIdx.x; i < n; i += gridDim.x * block_size)
    sum += values[i];
  for (int half = 16; half > 0; half /= 2) sum += __shfl_down_sync(~0u, sum, half);
  if (threadIdx.x % 32 == 0) warp_sums[threadIdx.x / 32] = sum;
  __syncthreads();  // Thread 0 reads every warp's sum.
  if (threadIdx.x != 0) return;
  for (int warp = 1; warp < block_size / 32; ++warp) sum += warp_sums[warp];
  sums[blockIdx.x] = sum;
}

int main() {
  float *values = uniform<float>(n), *sums = zeros<float>(n / block_size);
  divergent_tree<<<n / block_size, block_size>>>(values, sums);
  strided_tree<<<n / block_size, block_size>>>(values, sums);
  sequential_tree<<<n / block_size / 2, block_size>>>(values, sums);
  shuffles<<<1024, block_size>>>(values, sums);
  return finish();
}
