// The benchmark that `./course bench julia` runs.

#include "app/bench_baseline.hpp"
#include "app/comparison.hpp"
#include "app/tuned.hpp"

#include <driver/benchmark.hpp>

#include <fmt/format.h>

namespace julia {
namespace {

std::size_t bytes_of(const View& view) { return pixel_count(view) * sizeof(Rgba); }

struct Picture : driver::Job<View, Renderer> {
  Picture(const View& view, driver::Purpose why)
      : Job(view, why, {bytes_of(view), bytes_of(view)}) {
    if constexpr (driver::has_baselines) load_baseline_palette();
  }

  void launch() override { version(size, image.data()); }

  void check() override {
    CUDA_CHECK(cudaMemset(image.data(), 0, image.bytes()));  // Erases the previous picture.
    launch();
    const std::vector<Rgba> pixels = course::to_host(image);
    const auto [checked, wrong, examples, first_wrong] =
        compare_with_reference(size, pixels.data());
    if (wrong > 0) {
      throw driver::Wrong(fmt::format("got {} of {} pixels wrong{}", wrong, checked, examples));
    }
    for (const Rgba pixel : pixels) {
      if (pixel.alpha == 0) throw driver::Wrong("did not write every pixel");
    }
  }

  /// A lower bound on the time: a step needs at least four operations, even with no idle lanes.
  double arithmetic_ms() {
    return 4 * reference::total_steps(size, 1024) / driver::multiply_adds_a_millisecond();
  }

  /// Another lower bound on the time: every pixel must be written once.
  double filling_ms() {
    return course::median_ms(
        [&] { CUDA_CHECK(cudaMemsetAsync(image.data(), 0xff, image.bytes())); });
  }

  course::DeviceBuffer<Rgba> image{pixel_count(size)};
};

}  // namespace
}  // namespace julia

driver::Benchmark driver::benchmark() {
  using namespace julia;
  Table<Picture> renderers;
  renderers.name_of = size_name;
  renderers.sizes = {View{8192, 8192}};
  renderers.counted_size = {256, 256};
  renderers.rows = {
      {"block-per-column", Role::baseline, has_baselines ? render_by_columns : nullptr},
      {"render", Role::version, render},
      {"render-fast", Role::version, render_fast},
      {"tuned", Role::example, render_tuned},
      {"arithmetic limit", &Picture::arithmetic_ms},
      {"memory limit", &Picture::filling_ms}};
  renderers.rows[3].unmet_need = device().is_simulator ? "a GPU" : "";
  return {"julia", {renderers}};
}
