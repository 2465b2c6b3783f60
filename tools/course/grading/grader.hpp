/// @file
/// Grades one set of answers to one lab.
#pragma once

#include <cstdint>
#include <vector>

#include "building/toolchain.hpp"
#include "grading/results.hpp"

namespace course::tool {

struct GradingPlan {
  std::vector<const Task*> tasks;
  std::uint32_t seed;
  bool use_simulator;
  bool use_gpu;  ///< With both, only a task that passed on the simulator reaches the GPU.
};

LabResult grade_lab(const Toolchain& toolchain, const Lab& lab, const Answers& answers,
                    const GradingPlan& plan);

}  // namespace course::tool
