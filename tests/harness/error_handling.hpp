/// @file
/// Checks that a task notices failures and cleans up. On a GPU they are skipped, and the test
/// goes on.
#pragma once

#include "harness/simulator.hpp"

#include <functional>

namespace harness {

/// Repeats `call`, with its first launch refused, then its second and so on, and fails unless it
/// throws course::CudaError each time. In the end `call` runs whole, so its inputs must be sound.
void expect_refused_launch_throws(const std::function<void()>& call);

/// The same for its copies.
void expect_refused_copy_throws(const std::function<void()>& call);

/// The same for its copies and its launches, for a task that need not make both, or either.
void expect_any_refusal_throws(const std::function<void()>& call);

/// The same for its calls of `cudaEventElapsedTime`.
void expect_refused_timing_throws(const std::function<void()>& call);

/// Fails unless `counts` show as many allocations, events and streams released as were made.
void expect_all_released(const CourseSimCounts& counts);

}  // namespace harness
