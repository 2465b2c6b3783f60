/// @file
/// Whose task files a command works on, and what state each is in.
#pragma once

#include <string>

#include "labs/lab.hpp"
#include "system/files.hpp"

namespace course::tool {

enum class Author { student, solution, other };

/// A folder of one lab's task files.
struct Answers {
  Author author;
  fs::path folder;

  /// Such as "your code in labs/02-julia".
  std::string description() const;
};

/// Chooses labs/LAB, solutions/LAB or `from`. The last may hold the files themselves, or a folder
/// with the lab's name. Throws an Error if the folder is not there.
Answers locate_answers(const fs::path& root, const Lab& lab, bool solution,
                       const std::string& from = {});

/// One task file, read once so that what is judged is what was compiled.
struct TaskFile {
  fs::path path;
  std::string text;
  std::string problem;  ///< Why it could not be read; empty if it could.
  int stub_line = 0;    ///< Where it still calls `not_started`, or 0.

  bool is_started() const { return problem.empty() && stub_line == 0; }
};

TaskFile read_task_file(const Answers& answers, const Task& task);

}  // namespace course::tool
