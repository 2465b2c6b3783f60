#include <algorithm>
#include <csignal>

#include "building/devices.hpp"
#include "building/workspace.hpp"
#include "cli/usual_options.hpp"
#include "commands/commands.hpp"
#include "grading/grader.hpp"
#include "labs/lab.hpp"
#include "system/error.hpp"
#include "system/process.hpp"
#include "system/terminal.hpp"

namespace course::tool {
namespace {

/// The task that the program's own `flags` choose with `--task`, or null.
const Task* task_chosen_by(const Strings& flags, const Lab& lab) {
  const std::string text = " " + join(flags, " ") + " ";
  const auto found = std::ranges::find_if(lab.tasks, [&](const Task& task) {
    return text.find(" --task " + task.name + " ") != std::string::npos ||
           contains(flags, "--task=" + task.name);
  });
  return found == lab.tasks.end() ? nullptr : &*found;
}

/// Builds the program, and takes `gpu` away if the program could hang it. It gives the workspace up
/// before the program starts, so that a long run holds up no check.
Command prepare_program(const Toolchain& toolchain, const Lab& lab, const Answers& answers,
                        const std::string& on, std::optional<Gpu>& gpu) {
  Workspace workspace(toolchain, lab, answers);
  Command command{{workspace.build_whole(lab.short_name(), workspace.recipes().program)},
                  {workspace.not_started_setting()}};
  if (const std::string danger = gpu ? danger_to_gpu(workspace) : ""; !danger.empty()) {
    if (on == "gpu") throw Error(exit_wrong, danger);
    print_progress(danger);
    gpu.reset();
  }
  append(command.environment,
         gpu ? Strings{too_new_setting(toolchain, lab)} : simulator_environment(toolchain));
  return command;
}

}  // namespace

int run_command(CommandLine& line) {
  std::string lab_name, on = "auto", card_name = default_card;
  bool solution = false;
  Strings passed_on;
  add_lab(line, lab_name).required();
  add_solution(line, solution);
  add_on(line, on);
  add_card(line, card_name);
  line.pass_on(passed_on, "The program's own flags go after --: ./course run LAB -- FLAGS");
  line.parse();

  Toolchain toolchain = load_toolchain();
  const Lab lab = load_labs(toolchain.root, lab_name).front();
  const Answers answers = locate_answers(toolchain.root, lab, solution);
  const std::string card = card_setting(toolchain, card_name);
  std::optional<Gpu> gpu = choose_gpu(toolchain, on);
  if (const Task* task = task_chosen_by(passed_on, lab);
      gpu && task != nullptr && is_too_new_for_gpu(toolchain, *task)) {
    if (on == "gpu") refuse_on_gpu(toolchain, *task);
    print_progress(too_new_notice(toolchain, *task));
    gpu.reset();
  }

  Command command = prepare_program(toolchain, lab, answers, on, gpu);
  if (gpu && solution) command.environment.emplace_back("COURSE_USES_TUNED=1");
  if (!gpu) {
    build_estimates(toolchain);
    command.environment.push_back(card);
    append(command.environment,
           progress_settings("To estimate the time of a large size, run ./course bench " +
                             lab.short_name()));
  }
  append(command.arguments, passed_on);
  print_progress("Running " + answers.description() + ", on " +
                 (gpu ? gpu->name : "the simulator") + ".");
  const Outcome outcome = run_attached(command);
  if (outcome.signal == 0) return outcome.exit_code;
  throw Error(exit_wrong,
              explain_signal(outcome.signal) +
                  (outcome.signal == SIGKILL
                       ? ""
                       : ". Run ./course check " + lab.short_name() + " to look for the cause"));
}

}  // namespace course::tool
