/// @file
/// Asks the course's tool for estimates, and puts them beside the recorded times.
#pragma once

#include <string>
#include <vector>

namespace course::timing {

/// One version of a job. Both times are positive.
struct Comparison {
  std::string job;
  std::string version;
  double measured_us = 0;
  double estimated_us = 0;
  std::string bound;  ///< What limits it, as the estimate says.

  double ratio() const { return estimated_us / measured_us; }
};

struct Set {
  std::string name;
  std::vector<Comparison> comparisons;
  std::vector<double> slowdowns{};  ///< For each program: `sim` with the model against without.
};

/// Compares the programs in the folder `name` with its times for `card`, such as h100.tsv for H100.
/// Throws if a program fails, or if a kernel lacks either time: leaving it out would flatter the
/// model.
Set compare_programs(const std::string& name, const std::string& card, bool measures_slowdown);

/// Compares the solutions of every lab that was recorded on `card`, without peers and limits. A job
/// is one lab at one size. Rows with no estimate are left out, and named on standard error.
Set compare_labs(const std::string& card);

}  // namespace course::timing
