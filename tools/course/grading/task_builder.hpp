/// @file
/// Builds the tasks' test executables, and says why where a task has none.
#pragma once

#include <string>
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

/// Returns why the compiled task may not be tested, or nothing if it may: it uses what its manifest
/// forbids, calls into the tests, or defines something in place of theirs. Throws an Error if the
/// objects cannot be read.
std::string objection_to_symbols(const Workspace& workspace, const Task& task,
                                 const Strings& linked_sources);

}  // namespace course::tool
