/// @file
/// Grades one set of answers to one lab, and keeps those that could hang a GPU away from it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grading/task_builder.hpp"

namespace course::tool {

struct GradingPlan {
  std::vector<const Task*> tasks;
  std::uint32_t seed;
  bool use_simulator;
  bool use_gpu;  ///< With both, only a task that passed on the simulator reaches the GPU.
  bool keeps_pictures = true;  ///< Of the differences, in the build folder.
  /// For a secret `seed`: on a GPU, the answer shares a process with its tests.
  std::optional<std::uint32_t> gpu_seed = {};
};

LabResult grade_lab(Workspace& workspace, const GradingPlan& plan);

/// Runs one test, `Group.Test`, or one group on the simulator, and has it print its inputs.
Verdict run_case(Workspace& workspace, const Task& task, const std::string& name,
                 std::uint32_t seed);

/// Runs the tests of each built task on the simulator. One that fails there gets that verdict and
/// loses its program.
void screen_for_gpu(const Toolchain& toolchain, std::vector<BuiltTask>& built, std::uint32_t seed);

/// Returns why the lab's program and benchmark must not run on a GPU with these answers, or nothing
/// if they may. Only a lab that `may_hang` is tested, and only its tasks that can run.
std::string danger_to_gpu(Workspace& workspace);

}  // namespace course::tool
