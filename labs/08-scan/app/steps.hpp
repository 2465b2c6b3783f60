/// @file
/// The tasks as steps of the program. Each step copies its input to the device, runs a task, checks
/// the result against the CPU, and prints one line. It throws if the task is wrong or not started.
#pragma once

#include "scan.hpp"

#ifdef COURSE_HAS_TUNED
#include "tuned/onesweep.hpp"
#endif

#include <driver/versions.hpp>

#include <array>
#include <vector>

namespace scan {

/// An array in host memory.
using Numbers = std::vector<unsigned>;

/// The two tasks that scan an array.
inline constexpr std::array<driver::Version<decltype(&exclusive_scan)>, 2> scans{
    {{"scan", exclusive_scan}, {"single-pass", single_pass_scan}}};

#ifndef COURSE_HAS_TUNED
/// The tuned sort. It is null if this copy of the course does not have the solutions.
inline constexpr decltype(&sort_pairs) sort_pairs_tuned = nullptr;
#endif

/// The task that sorts.
inline constexpr std::array<driver::Version<decltype(&sort_pairs)>, 1> sorts{
    {{"sort", sort_pairs, 0, sort_pairs_tuned}}};

/// Returns the histogram of `values`.
Numbers checked_histogram(const std::vector<std::uint8_t>& values);

/// Returns the exclusive scan of `values`, by `task`, or by the last started scan if that is empty.
Numbers checked_scan(const Numbers& values, const std::string& task);

/// Returns the `values` that are at least `threshold`.
Numbers checked_compact(const Numbers& values, unsigned threshold);

/// Returns the indices of `keys` in the order of a stable sort. `name` says what the keys are.
Numbers checked_order(const Numbers& keys, const std::string& name);

}  // namespace scan
