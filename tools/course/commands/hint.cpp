#include <fmt/format.h>

#include "commands/commands.hpp"
#include "grading/progress.hpp"
#include "labs/manifest.hpp"
#include "system/error.hpp"
#include "system/terminal.hpp"

namespace course::tool {
namespace {

/// The first that is not started, or did not pass its last check.
const Task& task_in_hand(const Toolchain& toolchain, const Lab& lab) {
  const Answers answers = locate_answers(toolchain.root, lab, false);
  const std::map<std::string, LastCheck> progress = read_progress(toolchain, lab);
  for (const Task& task : lab.tasks) {
    const bool has_failed =
        progress.contains(task.name) && progress.at(task.name).status != Status::passed;
    if (has_failed || !read_task_file(answers, task).is_started()) return task;
  }
  throw Error(exit_usage,
              "every task is started and none has failed, so name one: ./course list shows them");
}

}  // namespace

int hint_command(const Options& options) {
  const Toolchain toolchain = load_toolchain();
  const Lab lab = load_labs(toolchain.root, options.lab).front();
  const Task& task = options.task.empty() ? task_in_hand(toolchain, lab) : lab.task(options.task);
  const auto available = static_cast<int>(task.hints.size());
  if (options.step < 1 || options.step > available) {
    throw Error(exit_usage,
                fmt::format("{} has {} hints, and no hint {}", task.name, available, options.step));
  }

  print_result(styled(task.name, Style::bold) + ": " + task.title);
  for (int step = 1; step <= options.step; ++step) {
    print_result(fmt::format("\nHint {} of {}: {}", step, available, task.hints[step - 1]));
  }
  if (options.step < available) {
    print_result(fmt::format("\nStill stuck? ./course hint {} {} --step {}", lab.short_name(),
                             task.name, options.step + 1));
  }
  return exit_success;
}

}  // namespace course::tool
