/// @file
/// Which of the student's tasks a program may call.
#pragma once

#include <string>
#include <vector>

namespace support {

/// Returns false if the course tool has said, in `COURSE_NOT_STARTED`, that `task` or one that it
/// needs is not started. A program that is run by hand calls the task anyway, and
/// course::not_started() then ends it.
bool is_started(const std::string& task);

/// Returns the first of `needs`, or else `task`, for which is_started() is false; or "" if none.
std::string first_not_started(const std::vector<std::string>& needs, const std::string& task);

}  // namespace support
