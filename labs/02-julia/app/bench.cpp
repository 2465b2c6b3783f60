// The benchmark behind `./course bench julia`. With no argument it times every version on a GPU and
// prints JSON. Given a version's name, it draws one small picture for the simulator to count.

#include "app/bench_baseline.hpp"
#include "app/bench_limits.hpp"
#include "app/comparison.hpp"
#include "app/versions.hpp"

#include <course/benchmark.hpp>
#include <course/device_buffer.hpp>
#include <course/device_info.hpp>
#include <course/exit_code.hpp>
#include <course/input_error.hpp>
#include <course/memory.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace julia {
namespace {

constexpr View timed_view{8192, 8192};
constexpr View counted_view{256, 256};
constexpr Version baseline{"block-a-column", render_by_columns};

/// Draws `view` once, and throws unless the picture is right: a wrong answer has no speed.
void draw_and_check(const Version& version, const View& view, course::DeviceBuffer<Rgba>& image) {
  CUDA_CHECK(cudaMemset(image.data(), 0, image.bytes()));  // Wipes the last version's picture.
  version.renderer(view, image.data());
  std::vector<Rgba> pixels(image.size());
  image.copy_to(pixels.data());

  const Comparison comparison = compare_with_reference(view, pixels.data());
  if (comparison.wrong > 0) {
    throw std::runtime_error(fmt::format("{} got {} of {} pixels wrong{}", version.name,
                                         comparison.wrong, comparison.checked,
                                         comparison.examples));
  }
  if (std::any_of(pixels.begin(), pixels.end(), [](Rgba pixel) { return pixel.alpha == 0; })) {
    throw std::runtime_error(fmt::format("{} left pixels unwritten", version.name));
  }
}

Version find_version(const std::string& name) {
  if (name == baseline.name) return baseline;
  for (const Version& version : versions) {
    if (name == version.name) return version;
  }
  throw course::InputError(fmt::format("there is no version called '{}'", name));
}

course::ExitCode draw_once(const Version& version) {
  load_baseline_palette();
  course::DeviceBuffer<Rgba> image(pixel_count(counted_view));
  draw_and_check(version, counted_view, image);
  fmt::print("{}\n", size_name(counted_view));
  return course::exit_success;
}

course::ExitCode time_all() {
  const course::DeviceInfo device = course::device_info();
  if (device.is_simulator) {
    fmt::print(stderr, "julia_bench: error: timing needs a GPU, and this is the simulator\n");
    return course::exit_missing;
  }
  const std::size_t bytes = pixel_count(timed_view) * sizeof(Rgba);
  course::require_host_memory(bytes, "the benchmark");
  course::require_device_memory(bytes, "the benchmark");
  load_baseline_palette();
  course::DeviceBuffer<Rgba> image(pixel_count(timed_view));

  const std::string size = size_name(timed_view);
  std::vector<course::BenchmarkRow> rows;
  const auto measure = [&](const Version& version, course::Role role) {
    draw_and_check(version, timed_view, image);
    const float ms = course::median_ms([&] { version.renderer(timed_view, image.data()); });
    rows.push_back({version.name, size, ms, role});
  };
  measure(baseline, course::Role::baseline);
  for (const Version& version : versions) {
    if (warm_up(version)) {
      measure(version, course::Role::version);
    } else {
      fmt::print(stderr, "{} is not started, so it is left out\n", version.name);
    }
  }
  rows.push_back({"arithmetic limit", size, arithmetic_limit_ms(timed_view), course::Role::limit});
  rows.push_back(
      {"memory limit", size, memory_limit_ms(timed_view, image.data()), course::Role::limit});
  fmt::print("{}", course::benchmark_json(device.name, rows));
  return course::exit_success;
}

}  // namespace
}  // namespace julia

int main(int argc, char** argv) {
  try {
    if (argc > 2) throw course::InputError("give at most one argument: the name of a version");
    return argc == 2 ? julia::draw_once(julia::find_version(argv[1])) : julia::time_all();
  } catch (...) {
    return course::report_exception("julia_bench");
  }
}
