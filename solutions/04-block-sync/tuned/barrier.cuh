// The tuned barrier for a whole grid. README.md goes from the solution of task 3 to this code.
//
// The plan: use one counter that is never reset. In each round, the blocks together add exactly
// `round_total` to it. So a round has ended when the counter reaches the next multiple of that.
// `round_total` divides 2^32, so the counter may wrap around, and the next launch may have any
// number of blocks. The limit is the latency of the L2 cache. The last block must publish its
// writes and then signal its arrival, and the other blocks must then load the counter.
#pragma once

#include "block_sync.hpp"

#include <cuda/atomic>

namespace block_sync {

inline constexpr unsigned round_total = 1 << 16;
static_assert(max_barrier_blocks <= round_total, "each block adds at least 1");

/// One thread of each block calls this. It returns when all of those threads have called it.
__device__ inline void arrive_and_wait(unsigned& arrivals) {
  cuda::atomic_ref<unsigned, cuda::thread_scope_device> counter(arrivals);
  const unsigned share = blockIdx.x == 0 ? round_total - (gridDim.x - 1) : 1;

  // The release publishes this block's writes. Each acquire makes the other blocks' writes visible.
  const unsigned before = counter.fetch_add(share, cuda::memory_order_acq_rel);
  unsigned now = before + share;  // The last block has ended the round, so it skips the loop.
  while (now / round_total == before / round_total) now = counter.load(cuda::memory_order_acquire);
}

/// Has the contract of grid_barrier().
__device__ inline void grid_barrier_tuned(BarrierState* state) {
  __syncthreads();  // Thread 0 signals for the block, so all its threads must arrive first.
  if (threadIdx.x == 0) arrive_and_wait(state->arrivals);
  __syncthreads();  // The other threads continue only when thread 0 has seen every block arrive.
}

}  // namespace block_sync
