/// @file
/// The instructor's overrides.csv: scores that replace the autograder's.
#pragma once

#include <map>

#include "intake/submission.hpp"

namespace course::tool {

struct Override {
  double score = 0;
  std::string reason;
};

/// By task.
using Overrides = std::map<std::string, Override>;

/// In place of a task: gives 0 to each that needs review and has no score of its own.
inline constexpr const char* all_in_doubt = "*";

inline constexpr const char* overrides_headings = "student,task,score,reason\n";

/// Returns them by student. Throws an Error with the line and the cause if one is wrong.
std::map<std::string, Overrides> read_overrides(const fs::path& file, const Lab& lab,
                                                const std::vector<Submission>& submissions);

}  // namespace course::tool
