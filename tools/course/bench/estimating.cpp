#include "bench/estimating.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <sstream>

#include "building/devices.hpp"
#include "profile/refused_card.hpp"
#include "system/error.hpp"
#include "system/json.hpp"
#include "system/parallel.hpp"
#include "system/process.hpp"
#include "system/terminal.hpp"

namespace course::tool {
namespace {

constexpr Limits estimating_limits{
    .wall_seconds = 300, .cpu_seconds = 20, .idle_seconds = 10, .output_bytes = 1 << 20};

Strings sampling_environment(const Workspace& workspace, const fs::path& card) {
  Strings environment = simulator_environment(workspace.toolchain());
  append(environment,
         {"COURSE_SIM_SAMPLE=1", "COURSE_SIM_CARD=" + card.string(), "COURSE_SIM_ORDER=ascending"});
  return environment;
}

ModelledCard read_card(const fs::path& card) {
  try {
    const auto document = nlohmann::json::parse(read_file(card));
    if (document.at("format") != 1) throw std::runtime_error("its format is not 1");
    return {document.at("name"), document.at("multiprocessors")};
  } catch (const std::exception& error) {
    throw Error(exit_usage, "--card: " + card.string() + " is not a card's file: " + error.what());
  }
}

void estimate_row(const Workspace& workspace, const fs::path& executable, const fs::path& card,
                  EstimatedRow& row) {
  const TemporaryFolder scratch(executable.parent_path());
  const fs::path report = scratch.path() / "report.jsonl";
  Strings environment = sampling_environment(workspace, card);
  append(environment, {"COURSE_SIM_PROFILE=1", "COURSE_SIM_REPORT=" + report.string(),
                       workspace.not_started_setting()});
  const Timing& wanted = row.recorded();
  const Outcome outcome = run_captured(
      {.arguments = {executable, "--estimate", wanted.name, wanted.size, std::to_string(wanted.n)},
       .environment = environment,
       .limits = estimating_limits});
  require_card_taken(outcome);
  const SimulatorLog log = parse_simulator_log(read_file_or_nothing(report));

  if (outcome.exceeded == Exceeded::cpu_time || outcome.exceeded == Exceeded::wall_time) {
    row.remark = "out of time";
    print_progress(fmt::format("{} has no estimate at {}: the simulator ran out of time.",
                               wanted.name, wanted.size));
  } else if (!outcome.succeeded()) {
    row.remark = "estimate failed";
    std::string complaint =
        fmt::format("The estimate of {} at {} failed:\n", wanted.name, wanted.size);
    for (const Fault& fault : log.faults) complaint += fault.text + "\n";
    print_progress(shorten_paths(abridge(complaint + outcome.errors, 30)));
  } else {
    // The answer comes last. A row that only a GPU or a CPU can time answers "none".
    const Strings lines = split_lines(trim(outcome.output));
    std::istringstream answer(lines.empty() ? "" : lines.back());
    double milliseconds = 0, elapsed = 0;
    if (answer >> milliseconds >> elapsed >> std::ws && milliseconds > 0) {
      std::getline(answer, row.size);
      row.milliseconds = milliseconds;
      row.bound = bound_of_run(log, elapsed);
      row.kernels = log.kernels;
    }
  }
}

/// The rows that can run. Those on no curve come first and backwards, since the last of them is
/// usually the largest, and started late it would leave the other cores idle.
std::vector<EstimatedRow*> in_order_of_running(std::vector<EstimatedRow>& rows) {
  std::vector<EstimatedRow*> order;
  for (EstimatedRow& row : rows) {
    if (row.remark.empty())
      order.insert(row.recorded().is_point() ? order.end() : order.begin(), &row);
  }
  return order;
}

}  // namespace

Benchmark list_rows(const Workspace& workspace, const fs::path& executable, const fs::path& card) {
  Strings environment = sampling_environment(workspace, card);
  environment.emplace_back("COURSE_NOT_STARTED");  // Every row is wanted, and no task is run.
  const Outcome outcome = run_captured({.arguments = {executable, "--list"},
                                        .environment = environment,
                                        .limits = estimating_limits});
  require_card_taken(outcome);
  if (!outcome.succeeded() || trim(outcome.output) == "none") {
    throw Error(exit_missing, trim("this benchmark needs a GPU: it gives no estimates, and the lab "
                                   "has no app/recorded.json\n" +
                                   abridge(outcome.errors, 30)));
  }
  Benchmark listed = parse_benchmark(outcome.output, "the benchmark's list of rows");
  for (Timing& row : listed.rows) row.milliseconds = 0;
  return listed;
}

Estimates estimate_rows(const Workspace& workspace, const fs::path& executable,
                        const std::vector<CountedRow>& rows, const fs::path& card) {
  Estimates estimates{.card = read_card(card), .recorded_device = {}, .rows = {}};
  for (const CountedRow& row : rows)
    estimates.rows.push_back({.counted = row, .remark = row.remark});

  // A curve ends at its first point with no estimate, or the waits for the larger ones would add
  // up.
  std::mutex mutex;
  std::map<std::string, std::string> remark_of_ended_curve;
  const std::vector<EstimatedRow*> order = in_order_of_running(estimates.rows);
  for_each_in_parallel(order.size(), [&](std::size_t i) {
    EstimatedRow& row = *order[i];
    const Timing& wanted = row.recorded();
    std::unique_lock lock(mutex);
    if (remark_of_ended_curve.contains(wanted.name) && wanted.is_point()) {
      row.remark = remark_of_ended_curve.at(wanted.name);
      return;
    }
    lock.unlock();
    estimate_row(workspace, executable, card, row);
    lock.lock();
    if (wanted.is_point() && row.milliseconds == 0) remark_of_ended_curve[wanted.name] = row.remark;
  });
  return estimates;
}

}  // namespace course::tool
