#include <fmt/format.h>

#include "building/devices.hpp"
#include "classroom/class_run.hpp"
#include "commands/instructor_commands.hpp"
#include "intake/layouts.hpp"
#include "labs/lab.hpp"
#include "reports/gradebook.hpp"
#include "reports/grades.hpp"
#include "reports/html.hpp"
#include "system/error.hpp"
#include "system/parallel.hpp"
#include "system/terminal.hpp"

namespace course::tool {
namespace {

struct GradeOptions {
  TestOptions tests;
  std::string path, out, student, gradebook, column, on = "auto";
  std::uint32_t jobs = 0;  ///< 0 leaves it to the machine.
  bool slurm = false, no_sandbox = false;
  Strings sbatch_options;
};

GradeOptions read_grade_options(CommandLine& line) {
  GradeOptions options;
  line.add("PATH", options.path, "A folder or an archive of them").required();
  options.tests.add_to(line);
  line.add("--out", options.out, "For the results; a second run resumes")
      .shown_as("DIR")
      .required();
  line.add("--student", options.student, "Grade this one again").shown_as("ID");
  const Option gradebook =
      line.add("--gradebook", options.gradebook, "Fill in a copy of this Canvas or Moodle sheet")
          .shown_as("FILE");
  line.add("--column", options.column, "Part of the heading of its column for the grade")
      .needs(gradebook);
  const Option jobs =
      line.add("--jobs", options.jobs, "How many to grade at once (default: one a core)");
  const Option on = add_on(line, options.on);
  line.add("--slurm", options.slurm, "Grade on the cluster, as a job array").excludes(on);
  line.add("--no-sandbox", options.no_sandbox, "Run students' code with all your rights");
  line.pass_on(options.sbatch_options,
               "With --slurm, sbatch's own flags go after --: -- --partition=short");
  line.parse();
  if (jobs.is_given() && (options.jobs < 1 || options.jobs > 500)) {
    throw Error(exit_usage, "--jobs must be from 1 to 500");
  }
  if (!options.slurm && !options.sbatch_options.empty()) {
    throw Error(exit_usage, "only with --slurm does grade take arguments after --");
  }
  return options;
}

const char* const filled_gradebook = "gradebook-filled.csv";

void require_own_folder(const fs::path& out, const Lab& lab, const GradeOptions& options) {
  const Store store(out);
  if (const auto earlier = store.plan(); earlier && earlier->settings.lab != lab.name) {
    throw Error(exit_usage, out.string() + " holds the results of " + earlier->settings.lab +
                                "; give each lab its own --out");
  }
  if (!fs::exists(store.folder()) && fs::exists(out / "grades.csv")) {
    throw Error(exit_usage, out.string() +
                                " has a grades.csv that this command did not write; "
                                "choose another --out");
  }
  std::error_code missing;
  if (fs::equivalent(out, options.path, missing)) {
    throw Error(exit_usage, "--out must not be the folder of submissions");
  }
  if (fs::equivalent(out / filled_gradebook, options.gradebook, missing)) {
    throw Error(exit_usage, "--gradebook must be the sheet that was exported, not the filled copy");
  }
}

/// A forgotten option, or a download of the late work alone, would otherwise go unnoticed.
void remark_on_changes(const fs::path& out, const ClassSettings& settings,
                       const std::vector<Submission>& submissions) {
  const std::optional<ClassPlan> earlier = Store(out).plan();
  if (!earlier) return;
  const ClassSettings& old = earlier->settings;
  if (old.seed != settings.seed || old.hidden != settings.hidden) {
    print_progress(fmt::format("Warning: the last run had --seed {} and {}, so scores may change.",
                               old.seed,
                               old.hidden.empty() ? "no --hidden" : "--hidden " + old.hidden));
  }
  const std::size_t rows = split_lines(read_file_or_nothing(out / "grades.csv")).size();
  if (rows > submissions.size() + 1) {
    print_progress(
        fmt::format("Warning: grades.csv has {} students, and will have only these {}. Grade the "
                    "whole download to have them all again.",
                    rows - 1, submissions.size()));
  }
}

void make_folders(const fs::path& out) {
  const bool is_new = !fs::exists(out);
  for (const fs::path& folder : {Store(out).folder(), out / "results", out / "feedback"}) {
    std::error_code failure;
    fs::create_directories(folder, failure);
    if (!failure) continue;
    throw Error(failure == std::errc::no_space_on_device ? exit_missing : exit_usage,
                "cannot make " + folder.string() + ": " + failure.message());
  }
  if (is_new) fs::permissions(out, fs::perms::others_all, fs::perm_options::remove);
  require_room(out, 1 << 20);
  if (!fs::exists(out / "overrides.csv")) write_file(out / "overrides.csv", overrides_headings);
}

void print_summary(const Lab& lab, const std::vector<Standing>& standings, const fs::path& out) {
  std::map<std::string, Strings> by_status;
  for (const Standing& standing : standings) {
    by_status[standing.status()].push_back(standing.who().student);
  }
  Strings counts;
  for (const auto& [status, students] : by_status) {
    counts.push_back(fmt::format("{} {}", students.size(), status));
  }
  print_result(fmt::format("{}: {}: {}.", lab.name, number_of(standings.size(), "submission"),
                           join(counts, ", ")));
  if (by_status.contains("needs-review")) {
    print_result("  For you to decide: " + join(by_status["needs-review"], "; "));
  }
  if (by_status.contains("empty")) {
    print_result("  No task file, so 0: " + join(by_status["empty"], "; "));
  }
  print_result("Wrote " + shorten_paths(out / "grades.csv") + ". Open " +
               shorten_paths(out / "class.html"));
}

}  // namespace

int grade_command(CommandLine& line) {
  const GradeOptions options = read_grade_options(line);
  Toolchain toolchain = load_toolchain();
  const Lab lab = load_labs(toolchain.root, options.tests.lab).front();
  const fs::path out = fs::weakly_canonical(fs::absolute(options.out));

  // Bad input is found before the long work starts.
  require_mustache();
  require_own_folder(out, lab, options);
  const std::vector<Submission> submissions = read_class(lab, options.path, out);
  const Submission* const only =
      options.student.empty() ? nullptr : &find_student(submissions, options.student, "--student");
  std::vector<Standing> standings =
      make_standings(submissions, read_overrides(out / "overrides.csv", lab, submissions));
  std::optional<Gradebook> gradebook;
  if (!options.gradebook.empty()) gradebook.emplace(options.gradebook, lab, options.column);
  ClassSettings settings{.lab = lab.name,
                         .seed = options.tests.seed,
                         .hidden = locate_hidden_tests(toolchain.root, lab, options.tests.hidden),
                         .is_confined = !options.no_sandbox,
                         .secrets = {fs::canonical(options.path), out}};
  if (const auto gpu = choose_gpu(toolchain, options.slurm ? "sim" : options.on)) {
    settings.gpu = gpu->name;
  }

  remark_on_changes(out, settings, submissions);
  make_folders(out);
  const FileLock lock(Store(out).folder() / "lock");
  try {
    build_for_class(toolchain, lab, settings);
    ClassRun run(toolchain, lab, settings, out);
    run.begin(standings, only);
    if (options.slurm) {
      run.grade_on_slurm(options.jobs, options.sbatch_options);
    } else {
      run.grade_here(options.jobs > 0 ? options.jobs : job_count());
    }
    write_file(out / "grades.csv", grades_csv(lab, standings));
    write_file(out / "class.html", class_page(run.facts(), standings));
  } catch (const Error& error) {
    if (error.exit_code() != exit_missing) throw;
    throw Error(exit_missing, std::string(error.what()) +
                                  "\nStopped. This cost nobody a point, and the same command goes "
                                  "on from here.");
  }
  print_summary(lab, standings, out);
  if (gradebook) {
    const Strings lines = gradebook->fill(standings);
    write_file(out / filled_gradebook, gradebook->text());
    print_result("Wrote " + shorten_paths(out / filled_gradebook) + ". " + join(lines, "\n"));
  }
  return exit_success;
}

}  // namespace course::tool
