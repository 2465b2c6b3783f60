/// @file
/// Functions that find which tasks a student has started, and that choose one version to run.
#pragma once

#include <driver/messages.hpp>

#include <course/not_started.hpp>

#include <cstdlib>
#include <functional>
#include <string>

namespace driver {

/// One of several tasks that do the same job, with the function that runs it.
///
/// A lab lists its versions in an array, in the order of the tasks.
///
/// @snippet driver.cpp versions
template <typename Function>
struct Version {
  const char* name;  ///< The name of the task, which `--task` also uses.
  Function call;     ///< The function that does the job.
  /// Its rough speed on the simulator, in any unit of work per second. Use it to calculate the time
  /// for note_if_slow().
  double simulated_work_a_second = 0;
  /// The solutions' tuned version of `call`, or null if there is none for this device.
  Function tuned = nullptr;

  /// Returns the name for a program to print. It says if choose_version() chose the tuned version.
  std::string title() const { return (call == tuned ? "tuned " : "") + std::string(name); }
};

/// Returns whether the program should call the solutions' tuned versions, where it has them.
///
/// With `--solution` on a GPU, `./course run` and `./course bench` ask for that. They set the
/// variable `COURSE_USES_TUNED`.
inline bool uses_tuned() { return std::getenv("COURSE_USES_TUNED") != nullptr; }

/// Returns whether the environment variable `variable` lists `task`. Commas separate the names.
inline bool is_listed_in(const char* variable, const std::string& task) {
  const char* const names = std::getenv(variable);
  return names != nullptr &&
         ("," + std::string(names) + ",").find("," + task + ",") != std::string::npos;
}

/// Returns whether `task` is started, together with all the tasks that it needs.
///
/// `./course` lists the other tasks in the environment variable `COURSE_NOT_STARTED`. If you run a
/// program directly, that variable is not set. The program then calls the task, and
/// course::not_started() ends the program.
inline bool is_started(const std::string& task) {
  return !is_listed_in("COURSE_NOT_STARTED", task);
}

/// Returns whether the GPU is too old for the `arch` that `lab.json` gives to `task`.
///
/// `./course` lists such tasks in the environment variable `COURSE_NEEDS_NEWER_GPU`, and runs them
/// on the simulator instead.
inline bool needs_newer_gpu(const std::string& task) {
  return is_listed_in("COURSE_NEEDS_NEWER_GPU", task);
}

/// Throws course::NotStarted, with a message that says that `task` cannot run.
[[noreturn]] inline void reject_not_started(const std::string& task) {
  throw course::NotStarted("the task " + task +
                           " is not started, or needs a task that is not started; " + see_check());
}

/// Throws course::NotStarted if is_started() is false for `task`.
inline void require_started(const std::string& task) {
  if (!is_started(task)) reject_not_started(task);
}

/// Returns the version whose `name` is `task`, or the last started version if `task` is empty.
///
/// If you give `can_run`, a version for which it returns false is skipped. A version that needs a
/// newer GPU is never the default. If uses_tuned(), the result calls its tuned version.
///
/// @snippet driver.cpp versions
///
/// @throws course::NotStarted if no version can run.
template <typename Versions>
auto choose_version(const Versions& versions, const std::string& task,
                    const std::function<bool(const typename Versions::value_type&)>& can_run = {}) {
  for (auto version = versions.rbegin(); version != versions.rend(); ++version) {
    if (task.empty() ? needs_newer_gpu(version->name) : task != version->name) continue;
    auto chosen = *version;
    if (chosen.tuned != nullptr && uses_tuned()) chosen.call = chosen.tuned;
    if (is_started(chosen.name) && (!can_run || can_run(chosen))) return chosen;
  }
  reject_not_started(task.empty() ? versions.front().name : task);
}

}  // namespace driver
