/// @file
/// Which of the student's tasks a program may call.
#pragma once

#include <string>

namespace support {

/// Returns false if the course tool has said, in `COURSE_NOT_STARTED`, that `task` or one that it
/// needs is not started. A program that is run by hand calls the task anyway, and
/// course::not_started() then ends it.
bool is_started(const std::string& task);

/// Throws the course::NotStarted that tells a user of `lab` that `task` cannot run.
[[noreturn]] void reject_not_started(const std::string& task, const std::string& lab);

/// Calls reject_not_started() unless is_started().
void require_started(const std::string& task, const std::string& lab);

/// Returns the one of `versions` whose `name` is `task`, or if that is empty the last one started.
/// It passes over a started version for which `can_run(version)` is false.
/// @throws course::NotStarted if none is left.
template <typename Versions, typename CanRun>
auto choose_version(const Versions& versions, const std::string& task, const std::string& lab,
                    CanRun can_run) {
  for (auto version = versions.rbegin(); version != versions.rend(); ++version) {
    if (!task.empty() && task != version->name) continue;
    if (is_started(version->name) && can_run(*version)) return *version;
  }
  reject_not_started(task.empty() ? versions.front().name : task, lab);
}

/// Is the same, where every started version can run.
template <typename Versions>
auto choose_version(const Versions& versions, const std::string& task, const std::string& lab) {
  return choose_version(versions, task, lab, [](const auto& /*version*/) { return true; });
}

}  // namespace support
