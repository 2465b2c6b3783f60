/// @file
/// Checks that a task notices failures and cleans up. All of them need the simulator.
#pragma once

#include "harness/simulator.hpp"

#include <functional>

namespace harness {

/// Has the first launch in `call` refused, and fails unless `call` throws course::CudaError.
void expect_refused_launch_throws(const std::function<void()>& call);

/// Has the first copy in `call` refused, and fails unless `call` throws course::CudaError.
void expect_refused_copy_throws(const std::function<void()>& call);

/// Fails unless `counts` show as many allocations freed, and events destroyed, as were made.
void expect_all_released(const CourseSimCounts& counts);

}  // namespace harness
