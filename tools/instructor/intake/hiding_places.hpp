/// @file
/// Where else an answer could be, so that a misnamed one is never a silent 0.
#pragma once

#include "intake/submission.hpp"

namespace course::tool {

/// Something in a submission that may hold an answer, though it is no task's file.
struct HidingPlace {
  std::string description;
  const Task* task;  ///< The one that its name suggests, or null.
  bool is_sealed;    ///< An archive or folder that cannot be opened.
};

std::vector<HidingPlace> hiding_places(const Lab& lab, const std::vector<Item>& items);

/// Why `task` needs review, or nothing. A starter that was left alone is usual, so it takes a
/// better reason to doubt than a missing file does.
std::string doubt_about(const Task& task, const Files& found,
                        const std::vector<HidingPlace>& places);

}  // namespace course::tool
