// Task 3: a barrier that can be used again. Its contract is in block_sync.hpp, and its kernel in
// app/relay.cuh.
// Check it with: ./course check block-sync barrier
#pragma once

#include "block_sync.hpp"

#include <cuda/atomic>  // In case you prefer a release and an acquire to fences.

namespace block_sync {

// BEGIN SOLUTION: if you need helper functions, put them here.
// The plan: every block adds 1 to a counter when it arrives, and nothing ever resets the counter.
// With 3 blocks, the first round ends when the counter reaches 3, the second at 6, and so on. The
// next launch has the same number of blocks, so it simply continues to count.

/// One thread of each block calls this. It returns when all of those threads have called it.
__device__ inline void arrive_and_wait(unsigned* arrivals) {
  __threadfence();  // This block's writes must be visible before its arrival is.
  const unsigned earlier_arrivals = atomicAdd(arrivals, 1);
  const unsigned completed_rounds = earlier_arrivals / gridDim.x;
  const unsigned goal = (completed_rounds + 1) * gridDim.x;

  // A fast block may already have arrived in the next round, so the counter can pass the goal.
  const volatile unsigned* counter = arrivals;  // Read again in every iteration.
  while (*counter < goal) {
  }
  __threadfence();  // The other blocks' data must be read only after the counter.
}
// END SOLUTION

__device__ inline void grid_barrier(BarrierState* state) {
  // BEGIN SOLUTION: wait for every thread of every block. The state must work for the next call.
  __syncthreads();  // Thread 0 signals for the block, so all its threads must arrive first.
  if (threadIdx.x == 0) arrive_and_wait(&state->arrivals);
  __syncthreads();  // The other threads continue only when thread 0 has seen every block arrive.
  // END SOLUTION
}

}  // namespace block_sync
