// How a warp adds a pair of tiles with ordinary multiply-adds. Each lane has a quarter of one row,
// and does what a thread of fast.cu does with its run.
#pragma once

#include "network_tile.cuh"

namespace reduction::tile {

/// Returns the voxel that `sums[i]` of `lane` belongs to.
__device__ inline Place place_of_sum(int lane, int i) {
  return {lane / height * sums_per_lane + i, lane % height};
}

/// Adds to each sum the value / d2 of every voxel in the same row of `other`.
__device__ inline void add_rows(const Mirrored& other, int lane, float (&sums)[sums_per_lane]) {
  constexpr int run_length = sums_per_lane;
  const Place own = place_of_sum(lane, 0);
#pragma unroll 1
  for (int x = 0; x < other.columns; x += run_length) {
    float run[run_length];
#pragma unroll
    for (int k = 0; k < run_length; ++k) {
      const int at = own.y * pitch + x + k;
      run[k] = fold(other, other.above[at], other.below[at]);
    }

    const float gap = other.gap + x - own.x;
#pragma unroll
    for (int offset = 1 - run_length; offset < run_length; ++offset) {
      const float shared_weight = weight(other, gap + offset, offset == 0);
#pragma unroll
      for (int k = 0; k < run_length; ++k) {
        if (k + offset < 0 || k + offset >= run_length) continue;
        sums[k] = fmaf(shared_weight, run[k + offset], sums[k]);
      }
    }
  }
}

}  // namespace reduction::tile
