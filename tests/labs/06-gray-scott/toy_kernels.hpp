/// @file
/// Device work whose results are plain to read, so that the tests of tasks 2 to 4 need no other
/// task.
#pragma once

#include "gray_scott.hpp"

namespace gray_scott {

/// Queues steps that each add 1 to a cell's u, and then that u to its v. With `feels_border`, a
/// step also adds to each field the border's value to the left of the cell's row and above its
/// column.
void launch_toy_steps(const Grid& grid, Fields from, Fields to, int steps, bool feels_border,
                      cudaStream_t stream);

/// The cells of a stamped frame count up to this, and start again.
inline constexpr int stamp_period = 10'000;

/// Returns what cell number `cell` of frame number `frame` holds.
__host__ __device__ inline float stamp_of(int frame, std::size_t cell) {
  return static_cast<float>((frame + 1) * stamp_period + cell % stamp_period);
}

/// Queues a kernel that writes those to `field`, and -1 to all the rest of its array.
void launch_stamp(const Grid& grid, float* field, int frame, cudaStream_t stream);

}  // namespace gray_scott
