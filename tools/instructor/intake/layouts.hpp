/// @file
/// Tells whose each file is: in a folder a student, or in Canvas's or Moodle's bulk download.
#pragma once

#include <vector>

#include "intake/submission.hpp"

namespace course::tool {

/// Reads the class at `path`, in the order of the students' names, and passes over `left_out`.
/// Throws an Error if `path` cannot be read or holds no submission.
std::vector<Submission> read_class(const Lab& lab, const fs::path& path,
                                   const fs::path& left_out = {});

/// Reads all of `path` as one student's.
Submission read_submission(const Lab& lab, const fs::path& path);

/// Finds a student by the name in grades.csv, or else by the name or the number alone. Throws an
/// Error that begins with `place` unless there is exactly one.
const Submission& find_student(const std::vector<Submission>& submissions,
                               const std::string& wanted, const std::string& place);

}  // namespace course::tool
