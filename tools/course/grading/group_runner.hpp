/// @file
/// Runs one group of a task's tests, in a process of its own and under limits.
#pragma once

#include <cstdint>

#include "building/toolchain.hpp"
#include "grading/results.hpp"

namespace course::tool {

struct GroupRun {
  fs::path executable;
  std::string group;
  std::uint32_t seed;
  fs::path artifacts;  ///< Where difference pictures go.
};

/// Tries blocks and warps in ascending, descending and seeded order, until one fails.
Verdict run_on_simulator(const Toolchain& toolchain, const GroupRun& run);

Verdict run_on_gpu(const GroupRun& run);

}  // namespace course::tool
