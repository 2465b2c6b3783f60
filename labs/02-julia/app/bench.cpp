// The benchmark behind `./course bench julia`.

#include "app/bench_baseline.hpp"
#include "app/comparison.hpp"
#include "app/reference.hpp"
#include "app/versions.hpp"

#include <driver/benchmark_main.hpp>
#include <driver/device_limits.hpp>

#include <course/memory.hpp>
#include <course/transfers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace julia {
namespace {

constexpr View timed_view{8192, 8192};
constexpr View counted_view{256, 256};
constexpr Version baseline{"block-a-column", support::has_baselines ? render_by_columns : nullptr};

/// Draws `view` once, and throws unless the picture is right: a wrong answer has no speed.
void draw_and_check(const Version& version, const View& view, course::DeviceBuffer<Rgba>& image) {
  CUDA_CHECK(cudaMemset(image.data(), 0, image.bytes()));  // Wipes the last version's picture.
  version.renderer(view, image.data());
  const std::vector<Rgba> pixels = course::to_host(image);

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
  support::reject_row(name);
}

std::string run_once(const std::string& name) {
  if constexpr (support::has_baselines) {
    load_baseline_palette();
  } else if (name == baseline.name) {
    return support::needs_solutions;
  }
  course::DeviceBuffer<Rgba> image(pixel_count(counted_view));
  draw_and_check(find_version(name), counted_view, image);
  return size_name(counted_view);
}

/// A step is four operations at least, and at best no lane is ever idle.
double arithmetic_limit_ms(const View& view) {
  return 4 * reference::total_steps(view, 1024) / support::multiply_adds_a_millisecond();
}

/// The picture must at least be filled.
double memory_limit_ms(course::DeviceBuffer<Rgba>& image) {
  return course::median_ms([&] { CUDA_CHECK(cudaMemsetAsync(image.data(), 0xff, image.bytes())); });
}

std::vector<course::BenchmarkRow> time_all(support::Request& request) {
  const std::size_t bytes = pixel_count(timed_view) * sizeof(Rgba);
  course::require_host_memory(bytes, "the benchmark");
  course::require_device_memory(bytes, "the benchmark");
  course::DeviceBuffer<Rgba> image(pixel_count(timed_view));

  const std::string size = size_name(timed_view);
  std::vector<course::BenchmarkRow> rows;
  const auto measure = [&](const Version& version, course::Role role) {
    if (!request.wants(version.name, size)) return;
    if (request.is_on_gpu()) draw_and_check(version, timed_view, image);
    const float ms = request.median_ms([&] { version.renderer(timed_view, image.data()); });
    rows.push_back({version.name, size, ms, role});
  };
  if constexpr (support::has_baselines) {
    load_baseline_palette();
    measure(baseline, course::Role::baseline);
  } else {
    support::leave_out_baseline(baseline.name);
  }
  for (const Version& version : versions) {
    if (support::is_ready_to_time(version.name)) measure(version, course::Role::version);
  }
  if (!request.is_on_gpu()) return rows;
  rows.push_back({"arithmetic limit", size, arithmetic_limit_ms(timed_view), course::Role::limit});
  rows.push_back({"memory limit", size, memory_limit_ms(image), course::Role::limit});
  return rows;
}

}  // namespace
}  // namespace julia

int main(int argc, char** argv) {
  return support::benchmark_main({"julia_bench", julia::run_once, julia::time_all}, argc, argv);
}
