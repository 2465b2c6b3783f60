// Task 1: a block's sum, by a tree in shared memory. Its contract is in reduction.hpp.
// Check it with: ./course check reduction block-sum
#pragma once

#include "reduction.hpp"

namespace reduction {

__device__ inline float block_sum(float value) {
  // TODO: put the values in shared memory, and halve their number until one is left.
  course::not_started();
}

}  // namespace reduction
