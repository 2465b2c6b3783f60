/// @file
/// The `main` of a lab's benchmark, as the course tool calls it, and what its rows share.
#pragma once

#include <driver/request.hpp>

#include <course/benchmark.hpp>

#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace support {

/// Whether the lab's solutions are here, and with them any baseline that would give a task away.
#ifdef COURSE_HAS_BASELINES
constexpr bool has_baselines = true;
#else
constexpr bool has_baselines = false;
#endif

/// What `run_once` returns for such a baseline, in a copy of the course that lacks it.
inline constexpr const char* needs_solutions = "needs the solutions";

/// Says that such a baseline is not timed.
void leave_out_baseline(const std::string& name);

/// The two things that a benchmark can do. Both check a result before they count or time it, and
/// throw if it is wrong: a wrong answer has no speed.
struct Benchmark {
  /// What error messages start with.
  const char* program;
  /// Runs the row called `name` once, at a size that suits the simulator, and returns that size.
  /// A row that cannot run returns what it lacks, beginning with "needs ".
  std::string (*run_once)(const std::string& name);
  /// Times the rows at their full size. One that takes no Request runs only on a GPU, and so its
  /// lab has no estimates.
  std::variant<std::vector<course::BenchmarkRow> (*)(Request&),
               std::vector<course::BenchmarkRow> (*)()>
      time_all;
};

/// Does what the arguments ask, and returns the exit code.
///
/// | Arguments | Prints |
/// |---|---|
/// | none | the JSON of `benchmark.time_all`, on a GPU |
/// | `NAME` | the size that `benchmark.run_once` returns |
/// | `--estimate NAME SIZE N` | that row's time, Request::elapsed_ms() and its size, or `none` |
/// | `--list` | the JSON of the rows, with no true times, or `none` |
int benchmark_main(const Benchmark& benchmark, int argc, char** argv);

/// Returns whether `task` and its `needs` are started, and if not says that its rows are left out.
bool is_ready_to_time(const std::string& task, const std::vector<std::string>& needs = {});

/// Is course::median_ms() by the host's clock, for `work` that is done when it returns. It takes 25
/// runs, or as many as start in a second.
double host_median_ms(const std::function<void()>& work);

/// Throws the course::InputError for a `name` that no row has.
[[noreturn]] void reject_row(const std::string& name);

}  // namespace support
