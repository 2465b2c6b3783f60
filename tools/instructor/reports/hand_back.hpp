/// @file
/// The feedback under the names that Canvas's and Moodle's bulk uploads match to students.
#pragma once

#include "reports/standing.hpp"
#include "system/zip.hpp"

namespace course::tool {

struct HandBack {
  Contents files;    ///< Empty if the download was neither service's.
  Strings left_out;  ///< Students whose mark is final, but for whom it has no file.
};

/// Only final marks are handed back. `cmake` writes the zips that Canvas needs.
HandBack make_hand_back(const ClassFacts& facts, const std::vector<Standing>& standings,
                        const std::string& cmake);

}  // namespace course::tool
