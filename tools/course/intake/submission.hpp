/// @file
/// What one student handed in, and which of it is each task's answer.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "intake/listing.hpp"
#include "labs/lab.hpp"

namespace course::tool {

inline constexpr const char* written_answers = "answers.md";

enum class Origin { folder, canvas, moodle };

struct Identity {
  std::string student;  ///< Unique in the class: the folder's name, or else `name`_`number`.
  Origin origin = Origin::folder;
  std::string name = {};
  std::string number = {};  ///< Canvas's user id, or Moodle's participant id.
  bool is_late = false;
};

/// Texts by the course's names for their files.
using Files = std::map<std::string, std::string>;

struct Submission {
  Identity who;
  Files tasks = {};
  std::string written = {};
  Files doubts = {};   ///< Why no file could be taken for a task, though one may be there.
  Strings notes = {};  ///< What was renamed, missing or left out.
};

/// Whether a file of this name, with any prefix, could be a task's file or the written answers.
bool could_be_wanted(const Lab& lab, const std::string& name);

/// Whether it is a task's file, whatever its letter case and the marks of a copy, such as " (1)".
bool is_task_file(const Lab& lab, const std::string& name);

Submission choose_files(const Lab& lab, const Identity& who, const std::vector<Item>& items);

}  // namespace course::tool
