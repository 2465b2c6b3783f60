/// @file
/// The `main` of a lab's benchmark, as the course tool calls it.
#pragma once

#include <course/benchmark.hpp>

#include <string>
#include <vector>

namespace support {

/// The two things that a benchmark can do. Both check a result before they count or time it, and
/// throw if it is wrong: a wrong answer has no speed.
struct Benchmark {
  /// What error messages start with.
  const char* program;
  /// Runs the row called `name` once, at a size that suits the simulator, and returns that size.
  std::string (*run_once)(const std::string& name);
  /// Times every row, on a GPU.
  std::vector<course::BenchmarkRow> (*time_all)();
};

/// With no argument, prints the JSON of `benchmark.time_all`. With a row's name, calls
/// `benchmark.run_once` and prints its size. Returns the exit code.
int benchmark_main(const Benchmark& benchmark, int argc, char** argv);

/// Returns whether `task` and its `needs` are started, and if not says that its rows are left out.
bool is_ready_to_time(const std::string& task, const std::vector<std::string>& needs = {});

/// Throws the course::InputError for a `name` that no row has.
[[noreturn]] void reject_row(const std::string& name);

}  // namespace support
