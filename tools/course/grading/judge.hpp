/// @file
/// Decides from the evidence whether one run of a group passed, and words the reason if not.
#pragma once

#include "grading/logs.hpp"
#include "grading/results.hpp"
#include "system/process.hpp"

namespace course::tool {

struct Evidence {
  Outcome outcome;
  HarnessLog harness;
  SimulatorLog simulator;
  bool on_gpu = false;  ///< There, tests that read the simulator's counts are skipped.
};

/// A run passes only if the harness saw it finish: leaving early with exit code 0 earns nothing.
Verdict judge(const Evidence& evidence);

}  // namespace course::tool
