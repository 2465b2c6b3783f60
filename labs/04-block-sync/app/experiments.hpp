/// @file
/// The program's experiments.
#pragma once

#include "app/options.hpp"
#include "app/outcome.hpp"

#include <functional>
#include <string>
#include <vector>

namespace block_sync {

/// One way to run an experiment.
struct Run {
  std::string label;                            ///< What synchronises it.
  std::string task;                             ///< Whose code that is, if a task's.
  std::function<Outcome(const Options&)> call;  ///< Runs it.
};

/// One job, done with and without synchronisation.
struct Experiment {
  std::string name;       ///< What `--without` calls it.
  std::string title;      ///< The job, in a line.
  std::vector<Run> with;  ///< The right ways.
  Run without;            ///< The wrong way.
};

/// Returns the experiments, in the order of the tasks.
std::vector<Experiment> experiments();

/// Returns the most blocks that every experiment's barrier can serve on this device.
unsigned room_for_experiments();

}  // namespace block_sync
