/// @file
/// Executes a launch with the model watching.
#pragma once

#include "execution/scheduler.hpp"
#include "timing/estimate.hpp"
#include "timing/memory/l2_cache.hpp"

namespace sim::timing {

struct TimingOptions {
  bool is_cold = false;
  /// If not 0, blocks run only until this many instructions are spent, and stand for the rest.
  std::uint64_t sample_budget = 0;
  /// When the launch starts, if the kernel's clocks are to read the model's time.
  std::optional<double> start_microseconds;
};

struct TimedLaunch {
  std::optional<Fault> fault;
  std::optional<Estimate> estimate;  ///< None after a fault.
};

TimedLaunch run_timed(Launch& launch, Schedule schedule, const MachineCode& code, const Card& card,
                      L2Cache& l2, const TimingOptions& options);

}  // namespace sim::timing
