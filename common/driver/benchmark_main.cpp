#include <driver/benchmark_main.hpp>

#include <driver/started.hpp>

#include <course/cpu_timer.hpp>
#include <course/device_info.hpp>
#include <course/exit_code.hpp>
#include <course/input_error.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace support {
namespace {

using Rows = std::vector<course::BenchmarkRow>;

Rows rows_for(const Benchmark& benchmark, Request& request) {
  if (benchmark.time_all.index() == 0) return std::get<0>(benchmark.time_all)(request);
  return request.is_on_gpu() ? std::get<1>(benchmark.time_all)() : Rows{};
}

/// `n` tells a point on a curve from another row of the same name and size.
std::string estimate(const Benchmark& benchmark, const std::string& name, const std::string& size,
                     double n) {
  Request request(Request::Kind::estimate, name, size);
  const Rows rows = rows_for(benchmark, request);
  for (const course::BenchmarkRow& row : rows) {
    if (row.name == name && (row.size == size || rows.size() == 1) && (row.n > 0) == (n > 0)) {
      return fmt::format("{} {} {}", row.ms, request.elapsed_ms(), row.size);
    }
  }
  return "none";
}

std::string list_rows(const Benchmark& benchmark) {
  Request request(Request::Kind::list);
  const Rows rows = rows_for(benchmark, request);
  return rows.empty() ? "none" : course::benchmark_json("", rows);
}

int measure(const Benchmark& benchmark) {
  const course::DeviceInfo device = course::device_info();
  if (device.is_simulator) {
    fmt::print(stderr,
               "{}: error: timing needs a GPU. On the simulator, ./course bench gives estimates\n",
               benchmark.program);
    return course::exit_missing;
  }
  Request request(Request::Kind::measure);
  fmt::print("{}", course::benchmark_json(device.name, rows_for(benchmark, request)));
  return course::exit_success;
}

}  // namespace

int benchmark_main(const Benchmark& benchmark, int argc, char** argv) {
  try {
    if (argc < 2) return measure(benchmark);
    const std::string first = argv[1];
    if (argc == 5 && first == "--estimate") {
      // On a line of its own, whatever a task has printed.
      fmt::print("\n{}\n", estimate(benchmark, argv[2], argv[3], std::stod(argv[4])));
    } else if (argc == 2) {
      fmt::print("{}\n", first == "--list" ? list_rows(benchmark) : benchmark.run_once(first));
    } else {
      throw course::InputError("give no argument, or the name of a version");
    }
    return course::exit_success;
  } catch (...) {
    return course::report_exception(benchmark.program);
  }
}

bool is_ready_to_time(const std::string& task, const std::vector<std::string>& needs) {
  for (const std::string& need : needs) {
    if (is_started(need)) continue;
    fmt::print(stderr, "{} is not started, so {} is left out\n", need, task);
    return false;
  }
  if (is_started(task)) return true;
  fmt::print(stderr, "{} is not started, so it is left out\n", task);
  return false;
}

double host_median_ms(const std::function<void()>& work) {
  std::vector<double> times;
  for (const course::CpuTimer all; times.size() < 25 && all.elapsed_ms() < 1000;) {
    const course::CpuTimer one;
    work();
    times.push_back(one.elapsed_ms());
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

void leave_out_baseline(const std::string& name) {
  fmt::print(stderr,
             "{} comes with the solutions, so it is left out. --on sim shows its recorded time\n",
             name);
}

void reject_row(const std::string& name) {
  throw course::InputError(fmt::format("there is no version called '{}'", name));
}

}  // namespace support
