#include "block_sync.hpp"

#include <course/cuda_check.hpp>

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

static __global__ void all_rounds(uint32_t* values, uint32_t* spare, int n, int rounds) {
  const int share = (n + gridDim.x - 1) / gridDim.x;
  const int begin = blockIdx.x * share + threadIdx.x, end = min(n, (blockIdx.x + 1) * share);
  for (int r = 0; r < rounds; r++) {
    for (int i = begin; i < end; i += blockDim.x) spare[i] = block_sync::mixed(values, n, i);
    cg::sync(cg::this_grid());
    for (int i = begin; i < end; i += blockDim.x) values[i] = spare[i];
    cg::sync(cg::this_grid());
  }
}

uint32_t* block_sync::mix_cooperatively(uint32_t* values, uint32_t* spare, int count, int rounds) {
  int grid, block;
  CUDA_CHECK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, all_rounds));
  cudaLaunchAttribute together{cudaLaunchAttributeCooperative};
  together.val.cooperative = 1;
  const cudaLaunchConfig_t config{dim3(grid), dim3(block), 0, 0, &together, 1};
  CUDA_CHECK(cudaLaunchKernelEx(&config, all_rounds, values, spare, count, rounds));
  return values;
}
