// Draws a Julia set with the student's code, checks it, and says whether the GPU paid.

#include "app/comparison.hpp"
#include "app/options.hpp"
#include "app/reference.hpp"
#include "app/versions.hpp"

#include <driver/room.hpp>
#include <driver/started.hpp>

#include <course/cpu_timer.hpp>
#include <course/device_buffer.hpp>
#include <course/device_info.hpp>
#include <course/event_timer.hpp>
#include <course/exit_code.hpp>
#include <course/memory.hpp>
#include <course/output_file.hpp>
#include <course/png.hpp>

#include <fmt/format.h>

#include <filesystem>
#include <vector>

namespace julia {
namespace {

void warn_if_slow_to_simulate(const View& view) {
  constexpr double steps_a_second = 3e7;  // Roughly, on one core.
  constexpr double steps_a_pixel = 8;     // What starting and colouring a pixel is worth.
  const double steps = reference::total_steps(view, 32) + steps_a_pixel * pixel_count(view);
  const double seconds = steps / steps_a_second;
  if (seconds < 10) return;
  fmt::print(stderr,
             "julia: note: this will take roughly {:.0f} s on the simulator; "
             "a smaller --width, --height or --iterations is quicker\n",
             seconds);
}

/// Draws through the student's time_render(), or until that is started, without it.
Timings draw(Renderer renderer, const View& view, Rgba* host_image) {
  try {
    return time_render(renderer, view, host_image);
  } catch (const course::NotStarted&) {
    course::DeviceBuffer<Rgba> device_image(pixel_count(view));
    course::EventTimer timer;
    timer.start();
    renderer(view, device_image.data());
    const float kernel_ms = timer.stop_ms();
    timer.start();
    device_image.copy_to(host_image);
    return {kernel_ms, timer.stop_ms()};
  }
}

/// Prints and returns the milliseconds that one CPU core takes to draw `view`.
double report_cpu_time(const View& view) {
  const std::vector<int> rows = sample_rows(view);
  std::vector<Rgba> row(view.width);
  const course::CpuTimer timer;
  for (const int y : rows) reference::render_row(view, y, row.data());
  const double ms = timer.elapsed_ms() * view.height / rows.size();

  const bool sampled = static_cast<int>(rows.size()) < view.height;
  fmt::print("CPU, one core {:12.3f} ms{}\n", ms,
             sampled ? fmt::format("  (estimated from {} rows)", rows.size()) : "");
  return ms;
}

void report_gpu_time(double start_up_ms, Timings timings, double cpu_ms) {
  const double total_ms = start_up_ms + timings.kernel_ms + timings.copy_ms;
  fmt::print("GPU start-up  {:12.3f} ms  (once a program)\n", start_up_ms);
  fmt::print("GPU kernel    {:12.3f} ms\n", timings.kernel_ms);
  fmt::print("GPU copy      {:12.3f} ms\n", timings.copy_ms);
  fmt::print("Speed-up: {:.1f}x for the kernel, {:.1f}x with the copy, {:.2f}x with start-up too\n",
             cpu_ms / timings.kernel_ms, cpu_ms / (timings.kernel_ms + timings.copy_ms),
             cpu_ms / total_ms);
}

/// The simulator's events read its model of a card, which has no start-up.
void report_estimated_time(Timings timings, double cpu_ms) {
  fmt::print("GPU kernel    {:12.3f} ms  (the simulator's estimate)\n", timings.kernel_ms);
  fmt::print("GPU copy      {:12.3f} ms  (the simulator's estimate)\n", timings.copy_ms);
  fmt::print("Estimated speed-up: {:.1f}x for the kernel, {:.1f}x with the copy\n",
             cpu_ms / timings.kernel_ms, cpu_ms / (timings.kernel_ms + timings.copy_ms));
}

/// Saves a right picture as `output`, and a wrong one beside it, where it replaces no good one.
course::ExitCode check_and_save(const View& view, const Rgba* image, const std::string& output) {
  const Comparison comparison = compare_with_reference(view, image);
  if (comparison.wrong == 0) {
    course::write_png(output, image, view.width, view.height);
    fmt::print("Wrote {}; {} of {} pixels checked against the CPU, all right\n", output,
               comparison.checked, pixel_count(view));
    return course::exit_success;
  }
  const std::string beside = std::filesystem::path(output).replace_extension("wrong.png");
  fmt::print(stderr, "julia: error: {} of {} pixels checked are wrong{}\n", comparison.wrong,
             comparison.checked, comparison.examples);
  course::write_png(beside, image, view.width, view.height);
  fmt::print(stderr, "The picture is in {}; `./course check julia` says more.\n", beside);
  return course::exit_wrong;
}

course::ExitCode run(const Options& options) {
  const View& view = options.view;
  const std::string purpose = fmt::format("a {} picture", size_name(view));
  const std::size_t bytes = course::byte_count(pixel_count(view), sizeof(Rgba));
  const support::Room room{3 * bytes, bytes};  // The PNG encoder takes two more on the host.
  course::require_writable(options.output);
  course::require_host_memory(room.host, purpose.c_str());  // With too little, CUDA cannot start.

  const course::CpuTimer start_up;
  const course::DeviceInfo device = course::device_info();
  support::require_room(room, purpose, device);
  const Version version = support::choose_version(versions, options.task, "julia", warm_up);
  const double start_up_ms = start_up.elapsed_ms();

  if (device.is_simulator) warn_if_slow_to_simulate(view);
  std::vector<Rgba> image(pixel_count(view));
  const Timings timings = draw(version.renderer, view, image.data());

  fmt::print("Drew {} with {} on {}\n", size_name(view), version.name, device.name);
  const double cpu_ms = report_cpu_time(view);
  if (device.is_simulator) {
    report_estimated_time(timings, cpu_ms);
  } else {
    report_gpu_time(start_up_ms, timings, cpu_ms);
  }
  return check_and_save(view, image.data(), options.output);
}

}  // namespace
}  // namespace julia

int main(int argc, char** argv) {
  try {
    const auto options = julia::parse_options(argc, argv);
    return options ? julia::run(*options) : course::exit_success;
  } catch (...) {
    return course::report_exception("julia");
  }
}
