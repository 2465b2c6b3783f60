/// @file
/// Grades one set of answers to one lab.
#pragma once

#include <cstdint>
#include <vector>

#include "building/workspace.hpp"
#include "grading/results.hpp"

namespace course::tool {

struct GradingPlan {
  std::vector<const Task*> tasks;
  std::uint32_t seed;
  bool use_simulator;
  bool use_gpu;  ///< With both, only a task that passed on the simulator reaches the GPU.
  bool keeps_pictures = true;  ///< Of the differences, in the build folder.
};

LabResult grade_lab(Workspace& workspace, const GradingPlan& plan);

}  // namespace course::tool
