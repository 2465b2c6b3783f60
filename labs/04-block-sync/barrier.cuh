// Task 3: a barrier that can be used again. Its contract is in block_sync.hpp, and its kernel in
// app/relay.cuh.
// Check it with: ./course check block-sync barrier
#pragma once

#include "block_sync.hpp"

#include <cuda/atomic>  // In case you prefer a release and an acquire to fences.

namespace block_sync {

// TODO: if you need helper functions, put them here.

__device__ inline void grid_barrier(BarrierState* state) {
  // TODO: wait for every thread of every block. The state must work for the next call.
  course::not_started();
}

}  // namespace block_sync
