/// @file
/// What one student handed in, and which of it is each task's answer.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "intake/file_names.hpp"

namespace course::tool {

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

Submission choose_files(const Lab& lab, const Identity& who, const std::vector<Item>& items);

}  // namespace course::tool
