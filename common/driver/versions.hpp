/// @file
/// Which of the student's tasks a program may call, and which of several versions it uses.
#pragma once

#include <driver/messages.hpp>

#include <course/not_started.hpp>

#include <cstdlib>
#include <functional>
#include <string>

namespace driver {

/// One of the tasks that do the same job. A lab lists them in an array, in the order of the tasks.
template <typename Function>
struct Version {
  const char* name;                    ///< Its task, which is also what `--task` calls it.
  Function call;                       ///< The function that does the job.
  double simulated_work_a_second = 0;  ///< Roughly, for note_if_slow(), in any unit.
};

/// Returns false if the course tool has said, in `COURSE_NOT_STARTED`, that `task` or one that it
/// needs is not started. A program that is run by hand calls the task anyway, and
/// course::not_started() then ends it.
inline bool is_started(const std::string& task) {
  const char* const names = std::getenv("COURSE_NOT_STARTED");
  return names == nullptr ||
         ("," + std::string(names) + ",").find("," + task + ",") == std::string::npos;
}

/// Throws the course::NotStarted that tells the user that `task` cannot run.
[[noreturn]] inline void reject_not_started(const std::string& task) {
  throw course::NotStarted("the task " + task + " is not started, or needs one that is not; " +
                           see_check());
}

/// Calls reject_not_started() unless is_started().
inline void require_started(const std::string& task) {
  if (!is_started(task)) reject_not_started(task);
}

/// Returns the one of `versions` whose `name` is `task`, or if that is empty the last one started.
/// It passes over a started version that `can_run` refuses, if that is given.
/// @throws course::NotStarted if none is left.
template <typename Versions>
auto choose_version(const Versions& versions, const std::string& task,
                    const std::function<bool(const typename Versions::value_type&)>& can_run = {}) {
  for (auto version = versions.rbegin(); version != versions.rend(); ++version) {
    if (!task.empty() && task != version->name) continue;
    if (is_started(version->name) && (!can_run || can_run(*version))) return *version;
  }
  reject_not_started(task.empty() ? versions.front().name : task);
}

}  // namespace driver
