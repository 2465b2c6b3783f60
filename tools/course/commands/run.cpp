#include <cstring>

#include "building/devices.hpp"
#include "building/workspace.hpp"
#include "commands/commands.hpp"
#include "labs/manifest.hpp"
#include "system/error.hpp"
#include "system/process.hpp"
#include "system/terminal.hpp"

namespace course::tool {
namespace {

/// Gives the workspace up before the program starts, so that a long run holds up no check.
fs::path build_program(const Toolchain& toolchain, const Lab& lab, const Answers& answers) {
  Workspace workspace(toolchain, lab, answers);
  return workspace.build_whole(lab.short_name(), workspace.recipes().program);
}

}  // namespace

int run_command(const Options& options) {
  Toolchain toolchain = load_toolchain();
  const Lab lab = load_labs(toolchain.root, options.lab).front();
  const Answers answers = locate_answers(toolchain.root, lab, options.solution);
  const std::optional<Gpu> gpu = choose_gpu(toolchain, options.on);

  Command command{{build_program(toolchain, lab, answers)}};
  append(command.arguments, options.passed_on);
  if (!gpu) command.environment = simulator_environment(toolchain);
  print_progress("Running " + answers.description() + ", on " +
                 (gpu ? gpu->name : "the simulator") + ".");
  const Outcome outcome = run_attached(command);
  if (outcome.signal == 0) return outcome.exit_code;
  throw Error(exit_wrong, "the program ended with a signal (" +
                              std::string(strsignal(outcome.signal)) + "). ./course check " +
                              lab.short_name() + " looks for the cause");
}

}  // namespace course::tool
