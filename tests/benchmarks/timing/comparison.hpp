/// @file
/// Estimated times beside measured ones.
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

}  // namespace course::timing
