// Task 3: a barrier that can be used again. Its contract is in block_sync.hpp, and its kernel in
// app/relay.cuh.
// Check it with: ./course check block-sync barrier
#pragma once

#include "block_sync.hpp"

#include <cuda/atomic>

namespace block_sync {

// BEGIN SOLUTION: if you want helpers, put them here.
// The plan: one counter that is never reset. In each round the blocks add exactly one lap to it
// between them, so the round is over when the counter is in its next lap. A lap divides 2^32, so
// the counter may wrap, and the next launch may have any number of blocks. The limit: one trip to
// the L2 cache to arrive, and one to hear that the last block has.
inline constexpr unsigned lap = 1 << 16;
static_assert(max_barrier_blocks <= lap, "each block adds at least 1");

/// Called by one thread of each block. Returns when all of them have called it.
__device__ inline void arrive_and_wait(unsigned& arrivals) {
  cuda::atomic_ref<unsigned, cuda::thread_scope_device> counter(arrivals);
  const unsigned share = blockIdx.x == 0 ? lap - (gridDim.x - 1) : 1;

  // The release publishes this block's writes, and each acquire takes in those of the others.
  const unsigned before = counter.fetch_add(share, cuda::memory_order_acq_rel);
  unsigned now = before + share;  // The last to arrive has ended the lap, and need not look again.
  while (now / lap == before / lap) now = counter.load(cuda::memory_order_acquire);
}
// END SOLUTION

__device__ inline void grid_barrier(BarrierState* state) {
  // BEGIN SOLUTION: wait for every thread of every block, and leave the state fit for next time.
  __syncthreads();  // Thread 0 speaks for the block, so the block's writes must come first.
  if (threadIdx.x == 0) arrive_and_wait(state->arrivals);
  __syncthreads();  // The others go on only when thread 0 has heard from every block.
  // END SOLUTION
}

}  // namespace block_sync
