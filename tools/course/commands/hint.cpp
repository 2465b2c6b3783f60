#include <fmt/format.h>

#include "building/toolchain.hpp"
#include "commands/commands.hpp"
#include "labs/answers.hpp"
#include "labs/manifest.hpp"
#include "system/error.hpp"
#include "system/terminal.hpp"

namespace course::tool {
namespace {

const Task& first_task_not_started(const Lab& lab, const Answers& answers) {
  for (const Task& task : lab.tasks) {
    if (!read_task_file(answers, task).is_started()) return task;
  }
  throw Error(exit_usage, "every task is started, so name one: ./course list shows them");
}

}  // namespace

int hint_command(const Options& options) {
  const Toolchain toolchain = load_toolchain();
  const Lab lab = load_labs(toolchain.root, options.lab).front();
  const Task& task = options.task.empty()
                         ? first_task_not_started(lab, locate_answers(toolchain.root, lab, false))
                         : lab.task(options.task);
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
