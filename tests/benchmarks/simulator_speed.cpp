// Measures the simulator on one workload, and prints one row of simulator_speed.sh's table. A row
// needs a process of its own, since the peak of memory never falls.

#include "julia.hpp"
#include "workloads.hpp"

#include <course/device_buffer.hpp>
#include <course/exit_code.hpp>
#include <course/input_error.hpp>

#include <course_simulator.h>
#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ctime>
#include <numeric>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace {

/// Enough that a launch also meets what earlier launches left in the checks' records.
constexpr int launches = 4;
constexpr unsigned most_elements = 100'000'000;

struct Measurement {
  double instructions = 0;
  double seconds = 0;
  std::size_t device_bytes = 0;
};

double thread_instructions() {
  const auto read =
      reinterpret_cast<decltype(&course_sim_counts)>(dlsym(RTLD_DEFAULT, "course_sim_counts"));
  if (read == nullptr)
    throw course::InputError("run this through tests/benchmarks/simulator_speed.sh");
  CourseSimCounts counts{};
  read(&counts);
  return static_cast<double>(counts.thread_instructions);
}

/// Times only `launch`, and by the processor's clock, which a busy machine disturbs least.
template <typename Launch>
Measurement measure(int times, std::size_t device_bytes, Launch launch) {
  const double before = thread_instructions();
  const std::clock_t start = std::clock();
  for (int i = 0; i < times; ++i) launch();
  CUDA_CHECK(cudaDeviceSynchronize());
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  return {thread_instructions() - before, seconds, device_bytes};
}

/// Fills `buffer` with small whole numbers, and returns their sum.
double fill(course::DeviceBuffer<float>& buffer) {
  std::vector<float> values(buffer.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i % 13 + 1);
  buffer.copy_from(values.data());
  return std::accumulate(values.begin(), values.end(), 0.0);
}

/// Both workloads keep the sum of their input. A wrong answer has no speed.
void require_sum(const course::DeviceBuffer<float>& buffer, double expected) {
  std::vector<float> values(buffer.size());
  buffer.copy_to(values.data());
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  if (std::abs(sum - expected) <= 1e-5 * expected) return;
  throw std::runtime_error(fmt::format("the result adds up to {}, not {}", sum, expected));
}

int side_of_square(unsigned elements) { return static_cast<int>(std::lround(std::sqrt(elements))); }

Measurement measure_stencil(unsigned elements) {
  const int side = side_of_square(elements);
  course::DeviceBuffer<float> current(side * side);
  course::DeviceBuffer<float> next(side * side);
  const double sum = fill(current);
  const Measurement result = measure(launches, current.bytes() + next.bytes(), [&] {
    workloads::smooth(current.data(), next.data(), side);
    std::swap(current, next);
  });
  require_sum(current, sum);
  return result;
}

Measurement measure_sum(unsigned elements) {
  course::DeviceBuffer<float> values(elements);
  course::DeviceBuffer<float> sums((elements - 1) / workloads::sum_block_size + 1);
  const double sum = fill(values);
  const Measurement result = measure(launches, values.bytes() + sums.bytes(), [&] {
    workloads::sum_blocks(values.data(), elements, sums.data());
  });
  require_sum(sums, sum);
  return result;
}

Measurement measure_julia(julia::Renderer renderer, unsigned elements) {
  const julia::View view{side_of_square(elements), side_of_square(elements)};
  course::DeviceBuffer<julia::Rgba> image(julia::pixel_count(view));
  return measure(1, image.bytes(), [&] { renderer(view, image.data()); });
}

Measurement measure_workload(std::string_view name, unsigned elements) {
  if (name == "stencil") return measure_stencil(elements);
  if (name == "sum") return measure_sum(elements);
  if (name == "render") return measure_julia(julia::render, elements);
  if (name == "render-fast") return measure_julia(julia::render_fast, elements);
  throw course::InputError(
      fmt::format("the workload is '{}', but must be stencil, sum, render or render-fast", name));
}

unsigned parse_elements(std::string_view text) {
  unsigned elements = 0;
  const char* const stop = std::from_chars(text.begin(), text.end(), elements).ptr;
  if (stop == text.end() && elements >= 1 && elements <= most_elements) return elements;
  throw course::InputError(
      fmt::format("the size is '{}', but must be from 1 to {}", text, most_elements));
}

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * 1024 / 1e6;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw course::InputError("give a workload and its number of elements");
    const unsigned elements = parse_elements(argv[2]);
    const Measurement result = measure_workload(argv[1], elements);
    const double millions = result.instructions / 1e6;
    const double device_megabytes = result.device_bytes / 1e6;
    fmt::print("{:<12} {:>9} {:>14.0f} {:>8.2f} {:>11.0f} {:>10.1f} {:>8.0f} {:>11.0f}\n", argv[1],
               elements, millions, result.seconds, millions / result.seconds, device_megabytes,
               peak_megabytes(), 10 * device_megabytes + 100);
    return course::exit_success;
  } catch (...) {
    return course::report_exception("simulator_speed");
  }
}
