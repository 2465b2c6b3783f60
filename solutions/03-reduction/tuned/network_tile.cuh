// What the parts of the tuned network share: the size of a tile, and the weight of a pair.
#pragma once

namespace reduction::tile {

constexpr int warp_size = 32;
constexpr int width = 96;
constexpr int height = 8;
constexpr int sums_per_lane = width * height / warp_size;

/// The floats from one row in shared memory to the next. The padding starts neighbouring rows in
/// different banks.
constexpr int pitch = width + 8;

/// A voxel's place in a tile.
struct Place {
  int x, y;
};

/// Two tiles in shared memory, which are equally far above and below the block's own tile.
struct Mirrored {
  const float* above;
  const float* below;
  float below_factor;  // 0 if the two are the same tile, which must count only once. Otherwise 1.
  int columns;         // How many of their columns are inside the volume. The others hold 0.
  int gap;             // How many voxels to the right of the block's own tile they start.
  float row_d2;        // The squared distance from each of their rows to the same row of that tile.
};

/// Returns the sum of the two tiles' values, which all have the same weights.
__device__ inline float fold(const Mirrored& other, float above, float below) {
  return fmaf(other.below_factor, below, above);
}

/// Returns 1 / d2 for a voxel of `other` that is `voxels` to the right. The unit of all distances
/// is the width of a voxel, which saves a multiplication here.
///
/// If `may_be_itself`, the distance may be 0, and then the weight is 0.
__device__ inline float weight(const Mirrored& other, float voxels, bool may_be_itself) {
  const float d2 = fmaf(voxels, voxels, other.row_d2);
  float reciprocal;  // One instruction, with an error of at most one unit in the last place.
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(d2));
  return may_be_itself && d2 == 0 ? 0 : reciprocal;
}

}  // namespace reduction::tile
