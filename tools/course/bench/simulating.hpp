/// @file
/// Runs a benchmark's rows on the simulator: at a small size to check them and count their work,
/// and at full size to estimate their times from a sample of the blocks.
#pragma once

#include <vector>

#include "bench/estimates.hpp"
#include "building/workspace.hpp"

namespace course::tool {

inline constexpr const char* failed_remark = "failed";

/// Runs `executable` once for each baseline and started version in `recorded`. Faults go to
/// standard error.
std::vector<CountedRow> count_rows(const Workspace& workspace, const fs::path& executable,
                                   const Benchmark& recorded);

/// The rows that `executable` has on `card`, with no times, for a lab that has recorded none.
/// Throws an Error if the benchmark can run only on a GPU.
Benchmark list_rows(const Workspace& workspace, const fs::path& executable, const fs::path& card);

/// Runs `executable` once for each of `rows` whose counted run was right. Why a run failed goes to
/// standard error. The result has neither a recorded device nor earlier estimates.
Estimates estimate_rows(const Workspace& workspace, const fs::path& executable,
                        const std::vector<CountedRow>& rows, const fs::path& card);

}  // namespace course::tool
