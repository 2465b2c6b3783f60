/// @file
/// What the tests of tasks 1 and 5 share.
#pragma once

#include "harness/simulator.hpp"

#include <cstddef>

namespace device_variables {

/// Counts on either side of a warp and of the usual blocks, with a prime and 0.
inline constexpr int awkward_counts[] = {1000, 1, 0, 31, 33, 255, 257, 1023, 1025, 20011};

/// Fails unless `counts` show that many threads wrote `count` ints. On a GPU it does nothing.
void expect_kernel_wrote(std::size_t count, const CourseSimCounts& counts);

}  // namespace device_variables
