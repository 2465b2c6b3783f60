/// @file
/// What the tests of the tasks with kernels share.
#pragma once

#include "harness/simulator.hpp"

#include <cstddef>

namespace device_variables {

/// Counts on either side of a warp and of the usual blocks, with 0 and a prime. The last needs more
/// blocks than a block can have threads, which shows a launch that has the two swapped.
inline constexpr int awkward_counts[] = {1000, 1, 0, 31, 33, 255, 257, 1023, 1025, 20011, 270'001};

/// Fails if `counts` show no launch. On a GPU it does nothing.
void expect_a_launch(const CourseSimCounts& counts);

/// Fails unless `counts` show that many threads wrote `count` ints. On a GPU it does nothing.
void expect_kernel_wrote(std::size_t count, const CourseSimCounts& counts);

}  // namespace device_variables
