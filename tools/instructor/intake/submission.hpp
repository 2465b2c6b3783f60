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

/// Something in a submission that may hold an answer, though it is no task's file.
struct HidingPlace {
  std::string description;
  const Task* task;  ///< The one that its name suggests, or null.
  bool is_sealed;    ///< An archive or folder that cannot be opened.
};

/// Where else an answer could be, so that a misnamed one is never a silent 0.
std::vector<HidingPlace> hiding_places(const Lab& lab, const std::vector<Item>& items);

/// Why `task` needs review, or nothing. A starter that was left alone is usual, so it takes a
/// better reason to doubt than a missing file does.
std::string doubt_about(const Task& task, const Files& found,
                        const std::vector<HidingPlace>& places);

}  // namespace course::tool
