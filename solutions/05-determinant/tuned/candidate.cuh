// A row that may be the pivot row, and the keys with which the best such row is found.
//
// A *key* has 32 bits. Its high bits are the *score* of a value: the exponent and the first 11 bits
// of the fraction. Its low bits are the index of the thread or block that has the value. So one
// integer maximum says who has a value within 0.05% of the largest, which is as good a pivot.
#pragma once

#include "tuned/matrix.cuh"

namespace determinant::tuned {

inline constexpr unsigned index_count = 512;

/// Returns the score of `value`, which is a multiple of `index_count`, and is never 0.
__device__ inline unsigned score_of(double value) {
  // The leading bits of a subnormal number are zeros, so such a number is first scaled by 2^54.
  constexpr unsigned exponent_one = 1U << 20, without_sign = 0x7fffffff;
  const unsigned bits = __double2hiint(value) & without_sign;
  const unsigned scaled_bits = __double2hiint(value * 0x1p54) & without_sign;
  const unsigned leading = bits < exponent_one ? scaled_bits : bits + 54 * exponent_one;
  return (leading / index_count + 1) * index_count;
}

/// Returns the largest `key` of the warp to all its lanes.
__device__ inline unsigned largest_in_warp(unsigned key) {
#if __CUDA_ARCH__ >= 800
  return __reduce_max_sync(all_lanes, key);
#else
#pragma unroll
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    key = max(key, __shfl_xor_sync(all_lanes, key, distance));
  }
  return key;
#endif
}

/// One row of the panel. `values[0]` is always in the column of the current step.
template <typename Real>
struct alignas(16) Candidate {
  double reciprocal;  ///< Of `values[0]`.
  unsigned key;       ///< The score of `values[0]`, plus the index of the row's block.
  int position;
  Real values[panel_width];
};

}  // namespace determinant::tuned
