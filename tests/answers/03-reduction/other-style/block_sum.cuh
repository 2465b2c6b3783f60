#pragma once
#include "reduction.hpp"

// Rounds the block up to a power of two, and gives every thread the sum.
__device__ inline float reduction::block_sum(float value) {
  __shared__ volatile float s[1024];
  const int me = threadIdx.x, n = blockDim.x;
  __syncthreads();
  s[me] = value;
  __syncthreads();
  for (int step = 512; step; step >>= 1) {
    if (me < step && me + step < n) s[me] = s[me] + s[me + step];
    __syncthreads();
  }
  return s[0];
}
