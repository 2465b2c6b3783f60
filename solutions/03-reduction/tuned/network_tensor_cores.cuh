// How a warp adds a pair of tiles on the tensor cores, which needs compute capability 8.0.
//
// The sums are a matrix product: sums[x][y] += weights[x][k] * values[k][y], where k is the column
// of the other voxel. The instruction mma.sync multiplies 16 x 16 weights by 16 x 8 values, and
// lab 07 explains it. Each lane holds fixed elements of the matrices, which depend on its
// `group` (lane / 4) and its `pair` (lane % 4).
#pragma once

#include "network_tile.cuh"

namespace reduction::tile {

/// Two floats, each as the sum of two bfloat16 numbers. A bfloat16 has the range of a float but
/// only 8 bits of precision, so `low` holds what the rounding of `high` has lost.
struct Split {
  unsigned high, low;
};

/// Rounds two floats to bfloat16, and returns `first` in the lower half of a word.
__device__ inline unsigned pack(float first, float second) {
  unsigned packed;
  asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(packed) : "f"(second), "f"(first));
  return packed;
}

__device__ inline Split split(float first, float second) {
  const unsigned high = pack(first, second);
  // A bfloat16 is the upper half of a float.
  return {high,
          pack(first - __uint_as_float(high << 16), second - __uint_as_float(high & 0xffff0000))};
}

/// Adds a product to the lane's four `sums`. A weight depends only on k - x, so the 16 x 16 weights
/// have only three different quarters: lower left, on the diagonal, and upper right.
__device__ inline void multiply_add(unsigned lower, unsigned diagonal, unsigned upper,
                                    unsigned first_values, unsigned second_values, float* sums) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %4}, {%7, %8}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(diagonal), "r"(lower), "r"(upper), "r"(first_values), "r"(second_values));
}

/// Returns the voxel that `sums[i]` of `lane` belongs to.
__device__ inline Place place_of_sum(int lane, int i) {
  return {i / 2 * 8 + lane / 4, lane % 4 * 2 + i % 2};
}

/// Adds to each sum the value / d2 of every voxel in the same row of `other`.
__device__ inline void add_rows(const Mirrored& other, int lane, float (&sums)[sums_per_lane]) {
  constexpr int squares = width / 16;  // Along each side of the matrix of weights.
  const int group = lane / 4, pair = lane % 4;

  Split values[2 * squares];
#pragma unroll
  for (int k = 0; k < 2 * squares; ++k) {
    const int at = group * pitch + 8 * k + 2 * pair;
    const float2 above = *reinterpret_cast<const float2*>(other.above + at);
    const float2 below = *reinterpret_cast<const float2*>(other.below + at);
    values[k] = split(fold(other, above.x, below.x), fold(other, above.y, below.y));
  }

  // Returns the lane's weights in any 8 x 8 quarter whose k - x is `offset` in its first element.
  const float gap = other.gap + 2 * pair - group;
  const auto quarter = [&](int offset) {
    return split(weight(other, gap + offset, offset == 0),
                 weight(other, gap + (offset + 1), offset == 0));
  };

  // All the squares on one diagonal are the same, so each is calculated once.
  Split upper = quarter(8 - width);
#pragma unroll
  for (int offset = 1 - squares; offset < squares; ++offset) {
    const Split lower = upper, diagonal = quarter(16 * offset);
    upper = quarter(16 * offset + 8);
#pragma unroll
    for (int x = 0; x < squares; ++x) {
      const int k = x + offset;
      if (k < 0 || k >= squares) continue;
      const Split first = values[2 * k], second = values[2 * k + 1];
      // The fourth product, low times low, is at most 2^-16 of the whole, so it is left out.
      multiply_add(lower.high, diagonal.high, upper.high, first.high, second.high, sums + 4 * x);
      multiply_add(lower.high, diagonal.high, upper.high, first.low, second.low, sums + 4 * x);
      multiply_add(lower.low, diagonal.low, upper.low, first.high, second.high, sums + 4 * x);
    }
  }
}

}  // namespace reduction::tile
