/// @file
/// Spreads independent jobs over the cores.
#pragma once

#include <cstddef>
#include <functional>

namespace course::tool {

/// How many jobs to run at once: COURSE_JOBS, or else the cores that this process may use.
std::size_t job_count();

/// Calls `job(i)` for every i below `count`, at most `width` at once. Inside a job, `job_count()`
/// is that job's share of the width. The first exception stops the rest and is rethrown.
void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& job,
                          std::size_t width = job_count());

}  // namespace course::tool
