/// @file
/// A benchmark as a table of text.
#pragma once

#include <string>
#include <vector>

#include "bench/benchmark.hpp"

namespace course::tool {

/// Three significant digits, and never an exponent.
std::string three_digits(double value);

/// Each row's time and rate, and its speed against the baseline's, the peer's and the limit's.
std::string timings_table(const Benchmark& benchmark);

/// Each version's launches, operations and copies, as the simulator counted them.
std::string work_table(const std::vector<CountedRow>& rows);

/// The simulator's counts, with the recorded times beside them.
std::string counts_table(const std::vector<CountedRow>& rows);

}  // namespace course::tool
