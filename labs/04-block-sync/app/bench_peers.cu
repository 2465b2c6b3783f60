#include "app/bench_peers.hpp"

#include "app/relay.cuh"

#include <cooperative_groups.h>

namespace block_sync {
namespace {

__device__ void library_barrier(BarrierState*) { cooperative_groups::this_grid().sync(); }

__global__ void empty_kernel() {}

}  // namespace

RelayKernels kernels_with_grid_sync() { return relay_kernels<library_barrier>(); }

void relaunch(unsigned blocks, unsigned threads, unsigned rounds) {
  for (unsigned round = 0; round < rounds; ++round) empty_kernel<<<blocks, threads>>>();
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace block_sync
