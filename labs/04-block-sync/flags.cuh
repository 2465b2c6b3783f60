// Task 2: a barrier from flags. Its contract is in block_sync.hpp, and its kernel in
// app/flags_kernel.cu.
// Check it with: ./course check block-sync flags
#pragma once

#include "block_sync.hpp"

namespace block_sync {

__device__ inline void flag_barrier(unsigned* flags) {
  // TODO: raise this block's flag, and wait for all the others.
  course::not_started();
}

}  // namespace block_sync
