/// @file
/// Builds the tasks' test executables, and says why where a task has none.
#pragma once

#include <vector>

#include "building/workspace.hpp"
#include "grading/results.hpp"

namespace course::tool {

struct BuiltTask {
  TaskResult result;         ///< Final, unless there is an executable.
  fs::path executable = {};  ///< Empty if the task is not to be run.
  Strings warnings = {};     ///< The compiler's.
};

/// Builds what `tasks` need and nothing more.
std::vector<BuiltTask> build_tasks(Workspace& workspace, const std::vector<const Task*>& tasks);

/// Links a task that was built with the object file `cases`, in place of its own test cases.
Product link_with_other_cases(const Workspace& workspace, const Task& task, const fs::path& cases);

}  // namespace course::tool
