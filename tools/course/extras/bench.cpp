#include <algorithm>

#include "bench/chart.hpp"
#include "bench/simulating.hpp"
#include "bench/stored_estimates.hpp"
#include "bench/sweep.hpp"
#include "bench/tables.hpp"
#include "building/devices.hpp"
#include "cli/usual_options.hpp"
#include "extras/extras.hpp"
#include "grading/grader.hpp"
#include "labs/lab.hpp"
#include "system/activity.hpp"
#include "system/error.hpp"
#include "system/process.hpp"
#include "system/terminal.hpp"

namespace course::tool {
namespace {

struct BenchOptions {
  std::string lab, on = "auto", card = default_card, json;
  bool solution = false, profile = false, store = false;
};

BenchOptions read_bench_options(CommandLine& line) {
  BenchOptions options;
  add_lab(line, options.lab).required();
  const Option solution = add_solution(line, options.solution);
  add_on(line, options.on);
  add_card(line, options.card);
  line.add("--profile", options.profile, "Also show what limits each version's kernels");
  line.add("--store", options.store, "Store the solution's estimates in the lab").needs(solution);
  add_json(line, options.json);
  line.parse();
  return options;
}

struct Presentation {
  std::string text;
  std::string json;
  std::string chart;
  int exit_code = exit_success;
};

fs::path build_benchmark(Workspace& workspace) {
  return workspace.build_whole(workspace.lab().short_name() + "_bench", workspace.recipes().bench);
}

/// A sweep's times do not fit beside the counts that explain them, so each gets its own table.
std::string sweep_text(const Benchmark& benchmark, const std::vector<CountedRow>& counted) {
  const Benchmark rest = benchmark.without_points();
  return sweep_table(curves_of(benchmark)) + (rest.rows.empty() ? "" : "\n" + timings_table(rest)) +
         "\nThe simulator counted this work for each version:\n" + work_table(counted);
}

/// The rows that were recorded on a real card, or else those that the benchmark lists.
Benchmark rows_of(const Workspace& workspace, const fs::path& executable, const fs::path& card) {
  const fs::path folder = workspace.toolchain().root / "labs" / workspace.lab().name;
  return fs::exists(recorded_file(folder)) ? read_recorded(folder)
                                           : list_rows(workspace, executable, card);
}

/// Adds the estimates of a task that the GPU is too old to run.
void add_estimates_of(const Task& task, const Workspace& workspace, const fs::path& executable,
                      Presentation& measured) {
  const Toolchain& toolchain = workspace.toolchain();
  const fs::path card = card_file(toolchain, default_card);
  build_estimates(toolchain);
  Benchmark own = rows_of(workspace, executable, card);
  std::erase_if(own.rows, [&](const Timing& row) { return row.task != task.name; });
  const std::vector<CountedRow> counted = count_rows(workspace, executable, own);
  Estimates estimates = estimate_rows(workspace, executable, counted, card);
  estimates.recorded_device = own.device;
  measured.text += "\n" + too_new_notice(toolchain, task) + "\n" +
                   join(origins_of(estimates), "\n") + "\n\n" + estimates_table(estimates);
  if (std::ranges::count(counted, failed_remark, &CountedRow::remark) > 0) {
    measured.exit_code = exit_wrong;
  }
}

Presentation measure(Workspace& workspace, const BenchOptions& options) {
  const Toolchain& toolchain = workspace.toolchain();
  const Answers& answers = workspace.answers();
  std::vector<const Task*> too_new = workspace.lab().choose_tasks();
  std::erase_if(too_new, [&](const Task* task) {
    return !is_too_new_for_gpu(toolchain, *task) || !workspace.can_run(*task);
  });
  if (!too_new.empty() && options.on == "gpu") refuse_on_gpu(toolchain, *too_new.front());

  const fs::path executable = build_benchmark(workspace);
  if (const std::string danger = danger_to_gpu(workspace); !danger.empty()) {
    throw Error(exit_wrong, danger);
  }
  const Activity measuring("Measuring");
  Command command{
      .arguments = {executable},
      .environment = {workspace.not_started_setting(), too_new_setting(toolchain, workspace.lab())},
      .limits = {.wall_seconds = 900, .output_bytes = 1 << 20}};
  if (options.solution) command.environment.emplace_back("COURSE_USES_TUNED=1");
  const Outcome outcome = run_captured(command);
  if (!outcome.errors.empty()) print_progress(abridge(outcome.errors, 40));
  if (!outcome.succeeded()) {
    throw Error(outcome.exit_code == exit_missing ? exit_missing : exit_wrong,
                "the benchmark did not finish. Run ./course check " + workspace.lab().short_name() +
                    " to look for the cause");
  }
  const Benchmark benchmark = parse_benchmark(outcome.output, "what the benchmark printed");
  const std::string origin = "Measured " + answers.description() + ", on " + benchmark.device + ".";
  const std::string tables =
      curves_of(benchmark).empty()
          ? timings_table(benchmark)
          : sweep_text(benchmark, count_rows(workspace, executable, benchmark));
  Presentation measured{origin + "\n\n" + tables, measured_json(outcome.output, answers.folder),
                        chart_of(benchmark, workspace.lab().title, origin)};
  for (const Task* task : too_new) add_estimates_of(*task, workspace, executable, measured);
  return measured;
}

/// Puts the student's previous best beside each estimate, and then updates it.
void compare_with_best(const Workspace& workspace, const fs::path& card, bool is_right,
                       Estimates& estimates) {
  StoredEstimates best(workspace.toolchain().build / "work" / workspace.lab().name / "best.json",
                       card);
  for (EstimatedRow& row : estimates.rows) row.best_milliseconds = best.milliseconds_of(row);
  // One version may call another, so none sets a record while any is wrong.
  if (is_right) best.keep_best(estimates.rows);
}

/// Stores the solution's estimates if that is asked for, or says if the stored ones are out of
/// date.
void keep_solution_fresh(const BenchOptions& options, StoredEstimates& stored,
                         const Estimates& estimates) {
  const auto was_lost = [](const EstimatedRow& row) {
    return row.remark != row.counted.remark || row.remark == failed_remark;
  };
  if (options.store) {
    if (std::ranges::any_of(estimates.rows, was_lost)) {
      throw Error(exit_wrong, "an estimate is missing, so none was stored");
    }
    stored.replace(estimates.rows);
    print_progress("Stored the estimates in the lab's app/estimated.json.");
  } else if (const EstimatedRow* row = stored.first_out_of_date(estimates.rows)) {
    print_progress("The lab's stored estimate of " + row->recorded().name + " at " + row->size +
                   " is missing or out of date for this GPU. Add --store to update it.");
  }
}

Presentation estimate(Workspace& workspace, const BenchOptions& options) {
  const Lab& lab = workspace.lab();
  const fs::path folder = workspace.toolchain().root / "labs" / lab.name;
  const fs::path card = card_file(workspace.toolchain(), options.card);
  const fs::path executable = build_benchmark(workspace);
  build_estimates(workspace.toolchain());
  const Benchmark recorded = rows_of(workspace, executable, card);
  const std::vector<CountedRow> counted = count_rows(workspace, executable, recorded);
  const bool is_right = std::ranges::count(counted, failed_remark, &CountedRow::remark) == 0;

  Estimates estimates = estimate_rows(workspace, executable, counted, card);
  estimates.recorded_device = recorded.device;
  StoredEstimates solution(solution_estimates_file(folder), card);
  if (options.solution) keep_solution_fresh(options, solution, estimates);
  for (EstimatedRow& row : estimates.rows)
    row.solution_milliseconds = solution.milliseconds_of(row);
  if (!options.solution) compare_with_best(workspace, card, is_right, estimates);
  const Answers& answers = workspace.answers();
  return {"Ran " + answers.description() + ", on the simulator.\n" +
              estimates_text(estimates, counted) +
              (options.profile ? profiles_text(workspace, estimates) : ""),
          estimates_json(estimates, answers.folder), estimates_chart(estimates, lab.title),
          is_right ? exit_success : exit_wrong};
}

/// Only the simulator has estimates, so an option that is about them chooses it.
bool uses_gpu(Toolchain& toolchain, const BenchOptions& options) {
  if (!options.profile && !options.store && options.card == default_card) {
    return choose_gpu(toolchain, options.on).has_value();
  }
  if (options.on != "gpu") return false;
  throw Error(exit_usage,
              "--card, --profile and --store are for the simulator, so leave out --on gpu");
}

}  // namespace

int bench_command(CommandLine& line) {
  const BenchOptions options = read_bench_options(line);
  Toolchain toolchain = load_toolchain();
  const Lab lab = load_labs(toolchain.root, options.lab).front();
  const Answers answers = locate_answers(toolchain.root, lab, options.solution);
  const std::string chart = lab.short_name() + "-bench.svg";
  require_writable(chart);
  if (!options.json.empty()) require_writable(options.json);
  const bool has_gpu = uses_gpu(toolchain, options);

  Workspace workspace(toolchain, lab, answers);
  const Presentation result = has_gpu ? measure(workspace, options) : estimate(workspace, options);
  print_result(styled(lab.name + ": " + lab.title, Style::bold));
  print_result(result.text);
  if (result.exit_code != exit_success) return result.exit_code;

  write_file(chart, result.chart);
  if (!options.json.empty()) write_file(options.json, result.json);
  print_result("\nWrote " + chart);
  return exit_success;
}

}  // namespace course::tool
