// Runs each experiment with the student's synchronisation and without any, and draws a timeline.

#include "app/child.hpp"
#include "app/deadline.hpp"
#include "app/experiments.hpp"
#include "app/residency.hpp"
#include "app/timeline.hpp"

#include <driver/started.hpp>

#include <course/cuda_error.hpp>
#include <course/exit_code.hpp>
#include <course/input_error.hpp>
#include <course/output_file.hpp>

#include <fmt/format.h>

#include <sstream>

namespace block_sync {
namespace {

/// Refuses what could hang a GPU, or would take the simulator minutes.
void check_sizes(const Options& options, const course::DeviceInfo& device) {
  if (options.force && !device.is_simulator) {
    throw course::InputError("--force could hang a GPU; use ./course run block-sync --on sim");
  }
  constexpr unsigned most_forced_blocks = 256;
  if (options.force && options.blocks > most_forced_blocks) {
    throw course::InputError(fmt::format("--force takes at most {} blocks", most_forced_blocks));
  }
  if (!options.force) require_resident(options.blocks, room_for_experiments());

  const std::uint64_t most_calls = device.is_simulator ? 256'000 : std::uint64_t{1} << 31;
  if (std::uint64_t{options.blocks} * options.rounds > most_calls) {
    throw course::InputError(
        fmt::format("--blocks times --rounds may be at most {} on {}", most_calls, device.name));
  }
}

/// The simulator proves a deadlock at once, so only a GPU needs a deadline.
Outcome run_in_time(const Run& run, const Options& options, const course::DeviceInfo& device) {
  constexpr unsigned slowest_rounds_a_second = 10'000;
  const Deadline deadline(device.is_simulator ? 0 : 20 + options.rounds / slowest_rounds_a_second);
  try {
    return run.call(options);
  } catch (const course::CudaError& error) {
    // The call that noticed is some copy of the lab's, which would only mislead.
    if (error.code() != cudaErrorLaunchTimeout) throw;
    throw std::runtime_error(
        fmt::format("the run {} never ends, so the program stops here", run.label));
  }
}

void print_line(const std::string& label, const std::string& text) {
  fmt::print("  {:<26}{}\n", label + ":", text);
  std::fflush(stdout);  // The next run may end in a fault, on standard error.
}

/// Prints the two accesses of the first race in `report`, if the checker wrote one.
void print_first_race(const std::string& report) {
  std::istringstream lines(report);
  std::string line;
  for (const char* sign : {": error: ", " is here; "}) {
    while (std::getline(lines, line) && line.find(sign) == std::string::npos) {
    }
    if (!lines) return;
    // The line may start with a whole path, of which the lab's part is enough.
    const std::size_t start = line.rfind("labs/", line.find(": "));
    fmt::print("    {}\n", line.substr(start == std::string::npos ? 0 : start));
  }
}

Outcome show_without(const Experiment& experiment, const Options& options) {
  std::vector<std::string> arguments{"--without", experiment.name,
                                     "--blocks",  std::to_string(options.blocks),
                                     "--rounds",  std::to_string(options.rounds)};
  if (options.force) arguments.emplace_back("--force");
  const ChildOutput child = run_child(arguments);
  if (child.output.empty()) {
    throw std::runtime_error("the run without synchronisation gave no result:\n" + child.errors);
  }
  Outcome outcome = from_record(child.output);
  print_line(experiment.without.label,
             outcome.text + (outcome.is_right ? "  (right, this time)" : "  (wrong)"));
  print_first_race(child.errors);
  return outcome;
}

course::ExitCode run_all(const Options& options, const course::DeviceInfo& device) {
  course::OutputFile picture(options.output);
  fmt::print("Ran on {}. The runs without synchronisation are meant to go wrong.\n", device.name);
  bool is_all_right = true;
  std::vector<TimelineRow> rows;
  for (const Experiment& experiment : experiments()) {
    fmt::print("\n{}\n", experiment.title);
    std::fflush(stdout);
    std::optional<Outcome> with;
    for (const Run& run : experiment.with) {
      with.reset();
      if (support::is_started(run.task)) with = run_in_time(run, options, device);
      print_line(run.label, with ? with->text + (with->is_right ? "" : "  (wrong)")
                                 : "the task " + run.task + " is not started");
      is_all_right &= with && with->is_right;
    }
    const Outcome without = show_without(experiment, options);
    if (!without.blocks.empty()) rows.push_back({experiment.title, with, without});
  }

  const std::string svg = draw_timeline(rows, device);
  picture.write(svg.data(), svg.size());
  picture.commit();
  fmt::print("\nWrote the timeline to {}\n", options.output);
  std::fflush(stdout);
  if (is_all_right) return course::exit_success;
  fmt::print(stderr,
             "Some tasks are unfinished or wrong; `./course check block-sync` says more.\n");
  return course::exit_wrong;
}

course::ExitCode run(const Options& options) {
  const course::DeviceInfo device = course::device_info();
  check_sizes(options, device);
  for (const Experiment& experiment : experiments()) {
    if (experiment.name != options.without) continue;
    fmt::print("{}", to_record(run_in_time(experiment.without, options, device)));
    return course::exit_success;
  }
  return run_all(options, device);
}

}  // namespace
}  // namespace block_sync

int main(int argc, char** argv) {
  try {
    const auto options = block_sync::parse_options(argc, argv);
    return options ? block_sync::run(*options) : course::exit_success;
  } catch (...) {
    return course::report_exception("block-sync");
  }
}
