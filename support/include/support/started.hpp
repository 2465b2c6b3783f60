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

/// Throws the course::NotStarted that tells a user of `lab` that `task` cannot run.
[[noreturn]] void reject_not_started(const std::string& task, const std::string& lab);

/// Returns the one of `versions` whose `name` is `task`, or if that is empty the last one started.
/// @throws course::NotStarted if that cannot run.
template <typename Versions>
auto choose_version(const Versions& versions, const std::string& task, const std::string& lab) {
  for (auto version = versions.rbegin(); version != versions.rend(); ++version) {
    if ((task.empty() || task == version->name) && is_started(version->name)) return *version;
  }
  reject_not_started(task.empty() ? versions.front().name : task, lab);
}

}  // namespace support
