/// @file
/// Remembers how each of the student's own tasks did when it was last checked.
#pragma once

#include <map>

#include "building/workspace.hpp"
#include "grading/results.hpp"

namespace course::tool {

struct LastCheck {
  Status status;
  int score;
  bool is_current;  ///< Whether its file, and those that it needs, are still what was checked.
  Strings failed_groups;  ///< Their names, in the task's order. None if its tests did not run.
};

/// By task; one that was never checked is not there.
std::map<std::string, LastCheck> read_progress(const Toolchain& toolchain, const Lab& lab);

/// Does nothing unless the workspace has the student's own files.
void record_progress(const Workspace& workspace, const LabResult& result);

/// By task, a digest that changes with its file or with any that it needs.
std::map<std::string, std::string> task_digests(const Lab& lab, const Answers& answers);

}  // namespace course::tool
