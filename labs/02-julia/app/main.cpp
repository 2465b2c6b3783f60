// Draws a Julia set with the student's code, checks it, and compares the GPU with the CPU.

#include "app/comparison.hpp"
#include "app/tuned.hpp"

#include <driver/program.hpp>

#include <course/benchmark.hpp>
#include <course/output_file.hpp>
#include <course/png.hpp>

#include <filesystem>

namespace julia {
namespace {

using Version = driver::Version<Renderer>;
constexpr std::array<Version, 2> versions{
    {{"render", render}, {"render-fast", render_fast, 0, render_tuned}}};

struct Options {
  View view;
  std::string output = "julia.png";
  std::string task;
};

driver::Flags flags(Options& options) {
  constexpr int max_side = 65535;     // The most blocks a grid can have in y.
  constexpr float max_part = 100;     // The challenge relies on a limit on c.
  constexpr float min_scale = 1e-6f;  // Below this, floats cannot distinguish the pixels.
  auto& [width, height, c, centre, scale, iterations] = options.view;
  return {driver::number("--width", width, 1, max_side, "The width in pixels"),
          driver::number("--height", height, 1, max_side, "The height in pixels"),
          driver::numbers("--c", {&c.re, &c.im}, -max_part, max_part,
                          "The constant that each step adds, as RE,IM"),
          driver::numbers("--centre", {&centre.re, &centre.im}, -max_part, max_part,
                          "The point in the middle of the picture"),
          driver::number("--scale", scale, min_scale, 1000,
                         "The distance from the centre to the nearest edge"),
          driver::number("--iterations", iterations, 1, 100000, "The largest count"),
          driver::file_name("--output", options.output, "The PNG to write"),
          driver::task(options.task, versions)};
}

/// Draws one pixel, which also loads the kernel. Returns false if the task is not started.
bool warm_up(const Version& version) {
  course::DeviceBuffer<Rgba> pixel(1);
  try {
    version.call(View{1, 1}, pixel.data());
  } catch (const course::NotStarted&) {
    return false;
  }
  CUDA_CHECK(cudaDeviceSynchronize());
  return true;
}

/// Draws with the student's time_render(). If that task is not started, the course's timer is used.
Timings draw(Renderer renderer, const View& view, Rgba* host_image) {
  try {
    return time_render(renderer, view, host_image);
  } catch (const course::NotStarted&) {
    course::DeviceBuffer<Rgba> device_image(pixel_count(view));
    const float kernel_ms = course::median_ms([&] { renderer(view, device_image.data()); }, 1, 0);
    return {kernel_ms, course::median_ms([&] { device_image.copy_to(host_image); }, 1, 0)};
  }
}

/// Measures how long one CPU core takes to draw `view`, and prints that with the device's times.
void compare_times(const View& view, double start_up_ms, Timings timings) {
  const std::vector<int> rows = sample_rows(view);
  std::vector<Rgba> row(view.width);
  const course::CpuTimer timer;
  for (const int y : rows) reference::render_row(view, y, row.data());
  const double cpu_ms = timer.elapsed_ms() * view.height / rows.size();
  const bool sampled = static_cast<int>(rows.size()) < view.height;
  fmt::print("CPU, one core {:12.3f} ms{}\n", cpu_ms,
             sampled ? fmt::format("  (estimated from {} rows)", rows.size()) : "");
  driver::print_speed_up(cpu_ms, start_up_ms, timings.kernel_ms, timings.copy_ms);
}

/// Saves a correct picture as `output`. A wrong picture gets another name, so that it never
/// replaces a correct one.
course::ExitCode check_and_save(const View& view, const Rgba* image, const std::string& output) {
  const auto [checked, wrong, examples, first_wrong] = compare_with_reference(view, image);
  if (wrong == 0) {
    course::write_png(output, image, view.width, view.height);
    fmt::print("Wrote {}; {} of {} pixels checked against the CPU, all correct\n", output, checked,
               pixel_count(view));
    return course::exit_success;
  }
  const std::string beside = std::filesystem::path(output).replace_extension("wrong.png");
  fmt::print(stderr, "julia: error: {} of {} pixels checked are wrong{}\n", wrong, checked,
             examples);
  course::write_png(beside, image, view.width, view.height);
  fmt::print(stderr, "The picture is in {}; {}.\n", beside, driver::see_check());
  return course::exit_wrong;
}

course::ExitCode run(const Options& options) {
  const View& view = options.view;
  const std::size_t pixels = pixel_count(view), bytes = pixels * sizeof(Rgba);
  constexpr std::size_t most = course::max_png_pixels;
  driver::refuse_if(pixels > most, fmt::format("{} is {} pixels, and the limit is {}",
                                               size_name(view), pixels, most));
  const std::string purpose = fmt::format("a {} picture", size_name(view));
  const driver::Room room{3 * bytes, bytes};  // The PNG encoder needs two more host copies.
  course::require_writable(options.output);
  course::require_host_memory(room.host, purpose.c_str());  // With too little, CUDA cannot start.

  const course::CpuTimer start_up;
  driver::require_room(room, purpose);
  const Version version = driver::choose_version(versions, options.task, warm_up);
  const double start_up_ms = start_up.elapsed_ms();

  // The simulator runs about 3e7 steps per second. To start and colour a pixel costs about 8 steps.
  driver::note_if_slow((reference::total_steps(view, 32) + 8.0 * pixels) / 3e7,
                       "a smaller --width, --height or --iterations");
  std::vector<Rgba> image(pixels);
  const Timings timings = draw(version.call, view, image.data());
  fmt::print("Drew {} with {} on {}\n", size_name(view), version.title(), driver::device().name);
  compare_times(view, start_up_ms, timings);
  return check_and_save(view, image.data(), options.output);
}

}  // namespace
}  // namespace julia

driver::Program driver::program() {
  return {"julia", "Draws a Julia set on the GPU, checks it against the CPU, and times both.",
          julia::flags, julia::run};
}
