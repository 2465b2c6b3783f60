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
    app_.footer("Start with ./course list. docs/students/commands.md is the manual.");

    CLI::App* list = add("list", "Show the labs, their tasks and your progress", list_command);
    add_lab(list);

    CLI::App* check = add("check", "Grade every lab, one lab or one task", check_command);
    add_lab(check);
    add_text(check, "TASK", options_.task, "One of its tasks");
    add_answers(check);
    add_on(check);
    add_seed(check);
    add_json(check);

    CLI::App* watch = add("watch", "Check a lab again whenever you save", watch_command);
    add_lab(watch)->required();
    add_text(watch, "TASK", options_.task, "Only this task");
    add_seed(watch);

    CLI::App* hint = add("hint", "Show a task's hints, one more at each step", hint_command);
    add_lab(hint)->required();
    add_text(hint, "TASK", options_.task, "One of its tasks (default: the first not done)");
    hint->add_option("--step", options_.step, "How many hints to show (default 1)");

    CLI::App* run = add("run", "Build and run a lab's program", run_command);
    add_lab(run)->required();
    add_solution(run);
    add_on(run);
    add_card(run);
    run->footer("Arguments after -- go to the program: ./course run LAB -- --help");

    CLI::App* bench = add("bench", "Compare the speed of a lab's versions", bench_command);
    add_lab(bench)->required();
    add_solution(bench);
    add_on(bench);
    add_card(bench);
    bench->add_flag("--profile", options_.profile, "Also show what limits each version's kernels");
    bench->add_flag("--store", options_.store, "Keep the solution's estimates with the lab")
        ->needs("--solution");
    add_json(bench);

    CLI::App* profile = add("profile", "Show what limits a task's speed", profile_command);
    add_lab(profile)->required();
    add_text(profile, "TASK", options_.task, "One of its tasks")->required();
    add_answers(profile);
    add_text(profile, "--group", options_.group, "Run this group of its tests")->type_name("NAME");
    add_card(profile);
    add_cold(profile);
    add_json(profile);

    add_sim();

    CLI::App* card = add("card", "Measure this machine's GPU into a file for --card", card_command);
    add_out(card, "FILE", "The card's file (default card.json)");

    CLI::App* submit = add("submit", "Check a lab, and write the zip to hand in", submit_command);
    add_lab(submit)->required();
    add_from(submit);
    add_out(submit, "FILE", "The zip (default LAB.zip)");

    CLI::App* docs = add("docs", "Build the site: handouts, slides and API", docs_command);
    add_out(docs, "DIR", "A new folder, or an earlier site (default: in the build folder)");
    docs->add_flag("--no-pdf", options_.no_pdf, "Do not print the slides, which needs a browser");

    add("doctor", "Set up this machine, and try a kernel on it", doctor_command);
    add("test", "Run the course's own test suite", test_command)
        ->footer("Arguments after -- go to CTest: ./course test -- -R simulator");

    CLI::App* starters = add("starters", "Make the starters from the solutions", starters_command);
    starters->add_flag("--check", options_.check_only, "Write nothing; fail if one is out of date");
    add_out(starters, "DIR", "Write DIR/LAB/FILE, not labs/LAB/FILE");

    add_release();
    add_grade();
    add_export();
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
      throw Error(exit_usage, std::string(error.what()) + "\n" + next_step(error));
    }
    if (app_.get_subcommands().empty()) {
      std::cerr << app_.help();
      return exit_usage;
    }
    const Handler handler = handlers_.at(chosen());
    const bool passes_on = handler == run_command || handler == sim_command ||
                           handler == test_command || options_.slurm;
    if (!options_.passed_on.empty() && !passes_on) {
      throw Error(exit_usage, "only run, sim, test and grade --slurm take arguments after --");
    }
    return handler(options_);
  }

 private:
  const CLI::App* chosen() const { return app_.get_subcommands().front(); }

  std::string next_step(const CLI::ParseError& error) const {
    if (app_.get_subcommands().empty()) return "See ./course --help";
    const std::string& command = chosen()->get_name();
    const bool is_stray = dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr;
    if (is_stray && command == "run") {
      return "The program's own flags go after --: ./course run LAB -- FLAGS";
    }
    if (is_stray && command == "sim") {
      return "The program's own flags go after --, and ./course sim --help lists those for the "
             "compiler";
    }
    return "See ./course " + command + " --help";
  }

  void add_sim() {
    CLI::App* sim = add("sim", "Run any CUDA program under the checker", sim_command);
    LooseProgram& program = options_.program;
    sim->add_option("FILE", program.files, "Its .cu and .cpp files")->required();
    add_each(sim, "-D", program.definitions, "Define a macro")->type_name("NAME[=VALUE]");
    add_each(sim, "-I", program.include_folders, "Look for headers here")->type_name("DIR");
    add_each(sim, "-l", program.libraries, "Link with a host library")->type_name("NAME");
    sim->add_option("--std", program.standard, "The C++ standard (default 17)")
        ->check(CLI::IsMember({"17", "20"}));
    CLI::Option* order =
        sim->add_option("--order", options_.order, "Of blocks and warps (default ascending)")
            ->check(CLI::IsMember({"ascending", "descending"}));
    sim->add_option_function<std::uint32_t>(
           "--seed", [this](std::uint32_t seed) { options_.order = std::to_string(seed); },
           "Shuffle blocks and warps with this seed")
        ->excludes(order);
    sim->add_flag("--profile", options_.profile, "Then show each kernel's time, and its causes");
    add_card(sim);
    add_cold(sim);
    add_json(sim);
    sim->footer("Arguments after -- go to the program: ./course sim sum.cu -- 1000");
  }

  void add_release() {
    CLI::App* release = add("release", "Write the students' copy of the course", release_command);
    add_text(release, "DIR", options_.path, "A new folder, or an earlier release")->required();
    add_text(release, "--labs", options_.labs, "Add these labs (default: all, the first time)")
        ->delimiter(',')
        ->type_name("LAB");
    add_text(release, "--with-solutions", options_.solved_labs, "Publish these labs' solutions")
        ->delimiter(',')
        ->type_name("LAB");
  }

  void add_grade() {
    CLI::App* grade = add("grade", "Grade a class's submissions", grade_command);
    add_text(grade, "PATH", options_.path, "A folder or an archive of them")->required();
    add_class_tests(grade);
    add_out(grade, "DIR", "For the results; a second run resumes")->required();
    add_text(grade, "--student", options_.student, "Grade this one again")->type_name("ID");
    CLI::Option* gradebook = add_text(grade, "--gradebook", options_.gradebook,
                                      "Fill in a copy of this Canvas or Moodle sheet")
                                 ->type_name("FILE");
    add_text(grade, "--column", options_.column, "Part of the heading of its column for the grade")
        ->needs(gradebook);
    grade->add_option("--jobs", options_.jobs, "How many to grade at once (default: one a core)")
        ->check(CLI::Range(1, 500));
    CLI::Option* on = add_on(grade);
    grade->add_flag("--slurm", options_.slurm, "Grade on the cluster, as a job array")
        ->excludes(on);
    grade->add_flag("--no-sandbox", options_.no_sandbox, "Run students' code with all your rights");
    grade->footer("With --slurm, arguments after -- go to sbatch: -- --partition=short");

    CLI::App* share =
        add("grade-share", "One task of grade --slurm", grade_share_command)->group("");
    share->add_option("DIR", options_.path)->required();
    share->add_option("SHARE", options_.share)->required();
  }

  void add_export() {
    CLI::App* exports = add("export", "Write an autograder for Gradescope", export_command);
    exports->add_option("SERVICE", "For which service")
        ->required()
        ->check(CLI::IsMember({"gradescope"}));
    add_class_tests(exports);
    add_out(exports, "FILE", "The zip (default LAB-gradescope.zip)");

    CLI::App* inside =
        add("gradescope", "Grade in Gradescope's container", gradescope_command)->group("");
    inside->add_option("DIR", options_.path)->required();
    inside->add_flag("--only-build", options_.only_build);
  }

  void add_class_tests(CLI::App* command) {
    add_text(command, "--lab", options_.lab, "A lab's number or name")
        ->type_name("LAB")
        ->required();
    add_seed(command);
    add_text(command, "--hidden", options_.hidden, "Also run the tests in this folder")
        ->type_name("DIR");
  }

  CLI::App* add(const char* name, const char* summary, Handler handler) {
    CLI::App* command = app_.add_subcommand(name, summary)->footer("");
    handlers_[command] = handler;
    return command;
  }

  /// An empty value, as from an unset shell variable, must not pass for an absent option.
  template <typename Text>
  static CLI::Option* add_text(CLI::App* command, const char* name, Text& value,
                               const char* summary) {
    return command->add_option(name, value, summary)->check([](const std::string& text) {
      return std::string(text.empty() ? "must not be empty" : "");
    });
  }

  /// An option that takes one value each time, so that a file may follow it.
  static CLI::Option* add_each(CLI::App* command, const char* name, Strings& values,
                               const char* summary) {
    return add_text(command, name, values, summary)->allow_extra_args(false);
  }

  CLI::Option* add_lab(CLI::App* command) {
    return add_text(command, "LAB", options_.lab, "A lab's number or name");
  }

  CLI::Option* add_solution(CLI::App* command) {
    return command->add_flag("--solution", options_.solution, "Use the solution, not your code");
  }

  CLI::Option* add_from(CLI::App* command) {
    return add_text(command, "--from", options_.from, "Take the task files from this folder")
        ->type_name("DIR");
  }

  void add_answers(CLI::App* command) { add_from(command)->excludes(add_solution(command)); }

  CLI::Option* add_out(CLI::App* command, const char* type, const char* summary) {
    return add_text(command, "--out", options_.out, summary)->type_name(type);
  }

  void add_seed(CLI::App* command) {
    command->add_option("--seed", options_.seed, "Chooses the tests' inputs (default 1)");
  }

  CLI::Option* add_on(CLI::App* command) {
    return command->add_option("--on", options_.on, "Where to run (default auto)")
        ->check(CLI::IsMember({"auto", "gpu", "sim"}));
  }

  void add_card(CLI::App* command) {
    add_text(command, "--card", options_.card, "The card that the simulator models (default H100)")
        ->type_name("H100|H200|FILE");
  }

  void add_cold(CLI::App* command) {
    command->add_flag("--cold", options_.cold, "Empty the model's caches before each kernel");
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
