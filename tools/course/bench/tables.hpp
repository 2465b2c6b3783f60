/// @file
/// A benchmark as text: its times or its estimates, and the simulator's counts.
#pragma once

#include <string>
#include <vector>

#include "bench/estimates.hpp"
#include "building/workspace.hpp"

namespace course::tool {

/// `ratio` as "2.41x", or a dash for 0, which is where there is nothing to compare with.
std::string times_as_fast(double ratio);

/// Takes out the columns that have only dashes below the first `headings` rows.
void drop_empty_columns(std::vector<Strings>& rows, std::size_t headings);

/// Each row's time and rate, and its speed against the baseline's, the peer's and the limit's.
std::string timings_table(const Benchmark& benchmark);

/// Each version's launches, operations and copies, as the simulator counted them.
std::string work_table(const std::vector<CountedRow>& rows);

/// The simulator's counts that tell the baselines and the versions apart.
std::string counts_table(const std::vector<CountedRow>& rows);

/// A table of each row's times and of what limits it, and a sentence for each version that differs
/// from its previous best. Of the points on curves, it has those that were estimated.
std::string estimates_table(const Estimates& estimates);

/// The profile of each version, at the size that takes longest. A kernel that several versions
/// launch is shown once.
std::string profiles_text(const Workspace& workspace, const Estimates& estimates);

/// Says which cards the times are of, and then gives any sweep, the table and the counts.
std::string estimates_text(const Estimates& estimates, const std::vector<CountedRow>& counted);

}  // namespace course::tool
