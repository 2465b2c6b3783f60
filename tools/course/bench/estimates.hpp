/// @file
/// What `bench` knows of each row with no GPU, and its JSON; docs/students/commands.md gives the
/// format.
#pragma once

#include <string>
#include <vector>

#include "bench/benchmark.hpp"
#include "grading/logs.hpp"

namespace course::tool {

/// Follows the name of a curve whose points are estimates.
inline constexpr const char* estimate_suffix = " (estimate)";

/// One row of a benchmark. A time that is not known is 0.
struct EstimatedRow {
  CountedRow counted;
  std::string size = counted.recorded.size;  ///< The full size. It may depend on the card.
  double milliseconds = 0;
  std::string bound = {};   ///< What limits it.
  std::string remark = {};  ///< Why there is no estimate.
  std::vector<KernelCounts> kernels = {};
  double solution_milliseconds = 0;  ///< The solution's estimate, for the same card.
  double best_milliseconds = 0;      ///< The student's lowest estimate before this one.

  const Timing& recorded() const { return counted.recorded; }
};

struct Estimates {
  ModelledCard card;
  std::string recorded_device;  ///< Empty if the lab has no recorded times.
  std::vector<EstimatedRow> rows;

  /// How many times as fast as the baseline of its size `row` is, or 0. A baseline that was not run
  /// here is taken from the solution's estimates. Only one on a curve, which may be a CPU's, is
  /// taken from the recorded times.
  double speed_up_of(const EstimatedRow& row) const;

  /// Every row's estimate, or where there is none its recorded time, under a name that says so.
  Benchmark with_recorded_gaps() const;
};

/// What limits a run that took `elapsed_milliseconds` and left `log`. That is the bound of its
/// costliest kernel, unless most of the time passes outside its kernels.
std::string bound_of_run(const SimulatorLog& log, double elapsed_milliseconds);

/// A sentence for each card that the times are of.
Strings origins_of(const Estimates& estimates);

std::string estimates_json(const Estimates& estimates, const std::string& answers);

}  // namespace course::tool
