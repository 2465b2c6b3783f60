/// @file
/// What `bench` does with no GPU: it counts each version's work on the simulator.
#pragma once

#include <vector>

#include "bench/benchmark.hpp"
#include "building/workspace.hpp"

namespace course::tool {

inline constexpr const char* failed_remark = "failed";

/// Runs `executable` once for each baseline and started version in `recorded`. Faults go to
/// standard error.
std::vector<CountedRow> count_rows(const Workspace& workspace, const fs::path& executable,
                                   const Benchmark& recorded);

}  // namespace course::tool
