/// @file
/// Keeps code that may wait for ever away from a real GPU, until the simulator has passed it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grading/task_builder.hpp"

namespace course::tool {

/// Runs the tests of each built task on the simulator. One that fails there gets that verdict and
/// loses its executable.
void screen_for_gpu(const Toolchain& toolchain, std::vector<BuiltTask>& built, std::uint32_t seed);

/// Returns why the lab's program and benchmark must not run on a GPU with these answers, or nothing
/// if they may. Only a lab that `may_hang` is tested, and only its tasks that can run.
std::string danger_to_gpu(Workspace& workspace);

}  // namespace course::tool
