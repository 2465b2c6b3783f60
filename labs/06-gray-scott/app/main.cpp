// Runs the simulation with the student's code, and saves its frames.

#include "app/recorder.hpp"

namespace gray_scott {
namespace {

using driver::device;

double simulated_seconds(const Options& options, const StepperVersion& stepper) {
  return 1.0 * options.film.frames * options.steps_per_frame * options.film.grid.frame_size() /
         stepper.simulated_work_a_second;
}

void describe_run(const Options& options, const StepperVersion& stepper) {
  const Model& model = options.model;
  const int frames = options.film.frames, steps = options.steps_per_frame;
  if (!options.says_what_to_run) {
    fmt::print(
        "This is a small demonstration. --help shows the presets, and the flags of a full run.\n");
  }
  fmt::print("{} cells, {} frame{} of {} step{}; feed {}, kill {}, dt {}\n",
             size_name(options.film.grid), frames, frames == 1 ? "" : "s", steps,
             steps == 1 ? "" : "s", model.feed, model.kill, model.dt);
  if (const double longest = longest_stable_dt(model); model.dt > longest) {
    driver::warn(
        fmt::format("dt = {} is unstable: these rates and weights need a dt less than {:.3g}",
                    model.dt, longest));
  }
  if (!options.says_what_to_run) return;
  driver::note_if_slow(simulated_seconds(options, stepper),
                       "a smaller run; Ctrl-C keeps the finished frames");
}

course::ExitCode run(Options options) {
  options.settle();
  const StepperVersion stepper = driver::choose_version(stepper_versions, options.stepper);
  driver::require_started("time-loop");  // Every mover gets its frames from this task.
  const MoverVersion mover = driver::choose_version(mover_versions, options.mover);
  Film& film = options.film;
  if (!options.says_what_to_run && device().is_simulator &&
      simulated_seconds(options, stepper) > 20) {
    film = {{64, 80}, 24, film.budget};  // One step per launch is slow to simulate.
  }
  const std::size_t field = film.grid.field_size() * sizeof(float), frame = frame_bytes(film.grid);
  const std::size_t batch = std::min(film.budget, film.frames * frame);
  driver::require_room({2 * field + batch + 4 * frame, 4 * field, batch},
                       "a grid of " + size_name(film.grid) + " with its --budget");
  constexpr float brightest = 0.45f;  // A pattern's v is rarely larger than this.
  formats::Recording recording(options.output, {film.frames, film.grid.rows, film.grid.columns,
                                                "gray-scott", "Gray-Scott", "v", brightest});
  describe_run(options, stepper);

  HostFields start = starting_fields(film.grid, options.border);
  TimeLoop simulation(options.model, film.grid, start.view(), stepper.call(),
                      options.steps_per_frame);
  CUDA_CHECK(cudaDeviceSynchronize());  // The mover's streams need not wait for the default one.
  Recorder recorder(options, start, recording);
  recording.start();
  const course::CpuTimer timer;
  mover.call(simulation, film, recorder);
  const std::string result = recording.finish();

  fmt::print(
      "Ran with {} and {} on {}{}{}\nsum(v): {:.9g}\n", stepper.title(), mover.name, device().name,
      device().is_simulator ? "" : fmt::format(", in {:.3f} s", timer.elapsed_ms() / 1000),
      recorder.first.empty() ? "" : ". The first frame matches the CPU's", recorder.last_sum);
  if (!result.empty()) fmt::print("Wrote {}\n", result);
  return course::exit_success;
}

}  // namespace
}  // namespace gray_scott

driver::Program driver::program() {
  return {"gray-scott",
          "Simulates the Gray-Scott reaction, and saves its frames. With no flags it runs a small "
          "demonstration.",
          gray_scott::flags, gray_scott::run};
}
