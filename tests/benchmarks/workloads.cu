#include "workloads.hpp"

#include <course/cuda_check.hpp>

namespace workloads {
namespace {

__global__ void smooth_kernel(const float* in, float* out, int side) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= side || y >= side) return;

  const int columns[] = {x == 0 ? side - 1 : x - 1, x, x == side - 1 ? 0 : x + 1};
  const int rows[] = {y == 0 ? side - 1 : y - 1, y, y == side - 1 ? 0 : y + 1};
  float sum = 0;
  for (const int row : rows) {
    for (const int column : columns) sum += in[row * side + column];
  }
  out[y * side + x] = sum * (1.0f / 9);
}

__global__ void sum_kernel(const float* values, unsigned count, float* sums) {
  __shared__ float partial[sum_block_size];
  const unsigned i = blockIdx.x * sum_block_size + threadIdx.x;
  partial[threadIdx.x] = i < count ? values[i] : 0;

  for (unsigned half = sum_block_size / 2; half > 0; half /= 2) {
    __syncthreads();  // This round reads what other threads wrote in the last one.
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = partial[0];
}

unsigned blocks_for(unsigned size, unsigned block_size) {
  return (size + block_size - 1) / block_size;
}

}  // namespace

void smooth(const float* in, float* out, int side) {
  const dim3 block(32, 8);
  const dim3 grid(blocks_for(side, block.x), blocks_for(side, block.y));
  smooth_kernel<<<grid, block>>>(in, out, side);
  CUDA_CHECK(cudaGetLastError());
}

void sum_blocks(const float* values, unsigned count, float* sums) {
  sum_kernel<<<blocks_for(count, sum_block_size), sum_block_size>>>(values, count, sums);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace workloads
