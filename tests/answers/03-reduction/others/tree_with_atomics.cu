// A thread for each value, and one atomic for each block.

#include "block_sum.cuh"

#include <course/cuda_check.hpp>

static __global__ void add(const float* values, size_t count, float* sum) {
  const size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
  const float part = reduction::block_sum(i < count ? values[i] : 0);
  if (threadIdx.x == 0) atomicAdd(sum, part);
}

void reduction::sum_by_tree(const float* values, size_t count, unsigned block_size, float*,
                            float* sum) {
  CUDA_CHECK(cudaMemset(sum, 0, sizeof(float)));
  if (count == 0) return;
  add<<<(count + block_size - 1) / block_size, block_size>>>(values, count, sum);
  CUDA_CHECK(cudaGetLastError());
}
