/// @file
/// The feedback under the names that Canvas's and Moodle's bulk uploads match to students.
#pragma once

#include "reports/standing.hpp"

namespace course::tool {

struct HandBack {
  Files files;       ///< Empty if the download was neither service's.
  Strings left_out;  ///< Students whose mark is final, but for whom it has no file.
};

/// Only final marks are handed back.
HandBack make_hand_back(const ClassFacts& facts, const std::vector<Standing>& standings);

}  // namespace course::tool
