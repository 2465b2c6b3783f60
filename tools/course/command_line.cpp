#include "command_line.hpp"

#include <CLI/CLI.hpp>

#include "commands/commands.hpp"
#include "system/error.hpp"

namespace course::tool {
namespace {

using Handler = int (*)(const Options&);

class Grammar {
 public:
  Grammar() : app_("CUDA Labs: build, run and check the labs, on a GPU or without one.", "course") {
    app_.require_subcommand(0, 1);
    app_.footer("Start with ./course list. docs/commands.md is the manual.");

    CLI::App* list = add("list", "Show the labs and their tasks", list_command);
    add_lab(list);

    CLI::App* check = add("check", "Grade every lab, one lab or one task", check_command);
    add_lab(check);
    add_text(check, "TASK", options_.task, "One of its tasks");
    add_text(check, "--from", options_.from, "Take the task files from this folder")
        ->type_name("DIR")
        ->excludes(add_solution(check));
    add_on(check);
    check->add_option("--seed", options_.seed, "Chooses the tests' inputs (default 1)");
    add_json(check);

    CLI::App* hint = add("hint", "Show a task's hints, one more at each step", hint_command);
    add_lab(hint)->required();
    add_text(hint, "TASK", options_.task, "One of its tasks (default: the first not started)");
    hint->add_option("--step", options_.step, "How many hints to show (default 1)");

    CLI::App* run = add("run", "Build and run a lab's program", run_command);
    add_lab(run)->required();
    add_solution(run);
    add_on(run);
    run->footer("Arguments after -- go to the program: ./course run LAB -- --help");

    CLI::App* bench = add("bench", "Compare the speed of a lab's versions", bench_command);
    add_lab(bench)->required();
    add_solution(bench);
    add_on(bench);
    add_json(bench);

    add("doctor", "Set up this machine, and try a kernel on it", doctor_command);
    add("test", "Run the course's own test suite", test_command)
        ->footer("Arguments after -- go to CTest: ./course test -- -R simulator");

    CLI::App* starters = add("starters", "Make the starters from the solutions", starters_command);
    starters->add_flag("--check", options_.check_only, "Write nothing; fail if one is out of date");
    add_text(starters, "--out", options_.out, "Write DIR/LAB/FILE, not labs/LAB/FILE")
        ->type_name("DIR");
  }

  int run(int argc, char** argv) {
    // What follows -- is another program's business, so CLI11 never sees it.
    char** const end = argv + argc;
    char** const dashes = std::find(argv, end, std::string("--"));
    if (dashes != end) options_.passed_on.assign(dashes + 1, end);
    try {
      app_.parse(static_cast<int>(dashes - argv), argv);
    } catch (const CLI::Success& help) {
      return app_.exit(help);
    } catch (const CLI::ParseError& error) {
      const std::string command = app_.get_subcommands().empty() ? "" : chosen()->get_name() + " ";
      const bool may_be_the_programs =
          command == "run " && dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr;
      throw Error(exit_usage,
                  std::string(error.what()) +
                      (may_be_the_programs
                           ? "\nThe program's own flags go after --: ./course run LAB -- FLAGS"
                           : "\nSee ./course " + command + "--help"));
    }
    if (app_.get_subcommands().empty()) {
      std::cerr << app_.help();
      return exit_usage;
    }
    const Handler handler = handlers_.at(chosen());
    if (!options_.passed_on.empty() && handler != run_command && handler != test_command) {
      throw Error(exit_usage, "only run and test take arguments after --");
    }
    return handler(options_);
  }

 private:
  const CLI::App* chosen() const { return app_.get_subcommands().front(); }

  CLI::App* add(const char* name, const char* summary, Handler handler) {
    CLI::App* command = app_.add_subcommand(name, summary)->footer("");
    handlers_[command] = handler;
    return command;
  }

  /// An empty value, as from an unset shell variable, must not pass for an absent option.
  static CLI::Option* add_text(CLI::App* command, const char* name, std::string& value,
                               const char* summary) {
    return command->add_option(name, value, summary)->check([](const std::string& text) {
      return std::string(text.empty() ? "must not be empty" : "");
    });
  }

  CLI::Option* add_lab(CLI::App* command) {
    return add_text(command, "LAB", options_.lab, "A lab's number or name");
  }

  CLI::Option* add_solution(CLI::App* command) {
    return command->add_flag("--solution", options_.solution, "Use the solution, not your code");
  }

  void add_on(CLI::App* command) {
    command->add_option("--on", options_.on, "Where to run (default auto)")
        ->check(CLI::IsMember({"auto", "gpu", "sim"}));
  }

  void add_json(CLI::App* command) {
    add_text(command, "--json", options_.json, "Also write the result as JSON")->type_name("FILE");
  }

  CLI::App app_;
  Options options_;
  std::map<const CLI::App*, Handler> handlers_;
};

}  // namespace

int dispatch(int argc, char** argv) { return Grammar().run(argc, argv); }

}  // namespace course::tool
