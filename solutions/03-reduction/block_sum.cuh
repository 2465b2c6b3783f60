// Task 1: a block's sum, by a tree in shared memory. Its contract is in reduction.hpp.
// Check it with: ./course check reduction block-sum
#pragma once

#include "reduction.hpp"

namespace reduction {

__device__ inline float block_sum(float value) {
  // BEGIN SOLUTION: put the values in shared memory, and halve their number until one is left.
  __shared__ float partial[1024];
  const unsigned t = threadIdx.x;
  partial[t] = value;

  // Each step folds the upper half onto the lower, so the threads at work are side by side. Of an
  // odd number of values, the middle one sits the step out.
  for (unsigned left = blockDim.x; left > 1;) {
    const unsigned kept = (left + 1) / 2;
    __syncthreads();  // This step reads what other threads wrote in the last one.
    if (t + kept < left) partial[t] = value += partial[t + kept];
    left = kept;
  }
  __syncthreads();  // The next call overwrites what the last step has read.
  return value;
  // END SOLUTION
}

}  // namespace reduction
