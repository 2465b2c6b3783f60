// Task 1: taking turns. Its contract is in block_sync.hpp, and its kernel in app/turns_kernel.cu.
// Check it with: ./course check block-sync turns
#pragma once

#include "block_sync.hpp"

namespace block_sync {

__device__ inline unsigned wait_for_turn(Turns* turns) {
  // BEGIN SOLUTION: get a turn, wait until all earlier ones have ended, and return its number.
  // Not blockIdx.x: a block with a lower index may not have started. One with a lower ticket has.
  const unsigned ticket = atomicAdd(&turns->tickets, 1);

  const volatile unsigned* finished = &turns->finished;  // Read afresh each time round the loop.
  while (*finished != ticket) {
  }
  __threadfence();  // What follows must not be read before the counter was.
  return ticket;
  // END SOLUTION
}

__device__ inline void end_turn(Turns* turns) {
  // BEGIN SOLUTION: let the next block go on, once it can see what this one wrote.
  __threadfence();  // This turn's writes must be visible before the counter says so.
  atomicAdd(&turns->finished, 1);
  // END SOLUTION
}

}  // namespace block_sync
