#include <fmt/format.h>

#include "building/toolchain.hpp"
#include "commands/commands.hpp"
#include "labs/answers.hpp"
#include "labs/manifest.hpp"
#include "system/error.hpp"
#include "system/terminal.hpp"

namespace course::tool {

int list_command(const Options& options) {
  const Toolchain toolchain = load_toolchain();
  for (const Lab& lab : load_labs(toolchain.root, options.lab)) {
    const Answers answers = locate_answers(toolchain.root, lab, false);
    print_result(styled(lab.name + ": " + lab.title, Style::bold) + " (" +
                 shorten_paths(answers.folder / "README.md") + ")");
    for (const Task& task : lab.tasks) {
      const TaskFile file = read_task_file(answers, task);
      const char* state = !fs::exists(file.path)  ? "missing"
                          : !file.problem.empty() ? "unreadable"
                          : file.is_started()     ? "started"
                                                  : "not started";
      print_result(fmt::format("  {:<16} {:<20} {:>3} {:<6}  {:<11}  {}", task.name, task.file,
                               task.points(), task.is_challenge ? "extra" : "points", state,
                               task.title));
    }
    print_result("");
  }
  print_result("./course check LAB TASK grades a task.");
  return exit_success;
}

}  // namespace course::tool
