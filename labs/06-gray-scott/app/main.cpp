// Runs the simulation with the student's code, and saves its frames.

#include "app/interruption.hpp"
#include "app/recorder.hpp"
#include "app/reference.hpp"
#include "app/versions.hpp"

#include <driver/room.hpp>
#include <driver/started.hpp>

#include <course/device_info.hpp>
#include <course/exit_code.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace gray_scott {
namespace {

void require_room(const Film& film, const course::DeviceInfo& device) {
  const std::string purpose = fmt::format("a grid of {} with its --budget", size_name(film.grid));
  const std::size_t field = film.grid.field_size() * sizeof(float), frame = frame_bytes(film.grid);
  const std::size_t batch = std::min(film.budget, film.frames * frame);
  support::require_room({2 * field + batch + 4 * frame, 4 * field, batch}, purpose, device);
}

double simulated_seconds(const Options& options, const StepperVersion& stepper) {
  return 1.0 * options.film.frames * options.steps_a_frame * options.film.grid.frame_size() /
         stepper.simulated_cells_a_second;
}

void describe_run(const Options& options, const StepperVersion& stepper,
                  const course::DeviceInfo& device) {
  const Film& film = options.film;
  const Model& model = options.model;
  if (options.is_demonstration) {
    fmt::print(
        "This is a small demonstration. --help shows the presets, and the flags of a full run.\n");
  }
  fmt::print("{} cells, {} frame{} of {} step{}; feed {}, kill {}, dt {}\n", size_name(film.grid),
             film.frames, film.frames == 1 ? "" : "s", options.steps_a_frame,
             options.steps_a_frame == 1 ? "" : "s", model.feed, model.kill, model.dt);
  std::fflush(stdout);
  if (model.dt > longest_stable_dt(model)) {
    fmt::print(
        stderr,
        "gray-scott: warning: dt = {} is unstable: these rates and weights need less than {:.3g}\n",
        model.dt, longest_stable_dt(model));
  }
  const double seconds = simulated_seconds(options, stepper);
  if (device.is_simulator && seconds > 30) {
    fmt::print(
        stderr,
        "gray-scott: note: this can take {} or so on the simulator. A GPU is far quicker, and so "
        "is --preset; Ctrl-C keeps the finished frames\n",
        course::rough_duration(seconds));
  }
}

course::ExitCode run(Options options) {
  const Film& film = options.film;
  const StepperVersion stepper =
      support::choose_version(stepper_versions, options.stepper, "gray-scott");
  support::require_started("time-loop", "gray-scott");  // It makes the frames, whatever moves them.
  const MoverVersion mover = support::choose_version(mover_versions, options.mover, "gray-scott");
  const course::DeviceInfo device = course::device_info();
  if (options.is_demonstration && device.is_simulator && simulated_seconds(options, stepper) > 20) {
    options.film.grid = {64, 80};  // A step a launch is slow to simulate.
    options.film.frames = 24;
  }
  require_room(film, device);
  const auto writer = options.output.empty() ? nullptr : make_writer(options.output, film);
  describe_run(options, stepper, device);

  HostFields start = starting_fields(film.grid, options.border);
  TimeLoop simulation(options.model, film.grid, start.view(), stepper.make(),
                      options.steps_a_frame);
  CUDA_CHECK(cudaDeviceSynchronize());  // The mover's streams need not wait for the default one.
  std::optional<Recorder> recorder(std::in_place, options, start, writer.get());
  watch_for_interruptions();
  const course::CpuTimer timer;
  try {
    mover.move(simulation, film, *recorder);
    recorder->finish();
  } catch (...) {
    const std::string saved = recorder->what_is_saved();
    recorder.reset();  // This clears the line of progress.
    const course::ExitCode code = course::report_exception("gray-scott");
    if (!saved.empty()) fmt::print(stderr, "{}\n", saved);
    return code;
  }

  fmt::print("Ran with {} and {} on {}{}{}\n", stepper.name, mover.name, device.name,
             device.is_simulator ? "" : fmt::format(", in {:.3f} s", timer.elapsed_ms() / 1000),
             recorder->checks_first_frame() ? "; the CPU agrees on the first frame" : "");
  fmt::print("sum(v): {:.9g}\n", recorder->last_sum());
  if (writer) fmt::print("Wrote {}\n", writer->result_path());
  return course::exit_success;
}

}  // namespace
}  // namespace gray_scott

int main(int argc, char** argv) {
  try {
    const auto options = gray_scott::parse_options(argc, argv);
    return options ? gray_scott::run(*options) : course::exit_success;
  } catch (...) {
    return course::report_exception("gray-scott");
  }
}
