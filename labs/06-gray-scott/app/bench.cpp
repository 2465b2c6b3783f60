// The benchmark that `./course bench gray-scott` runs. It times the kernels at two sizes, and then
// the three ways to copy the frames of a full run.

#include "app/bench_baseline.hpp"
#include "app/reference.hpp"
#include "app/versions.hpp"

#include <driver/benchmark.hpp>

#include <course/pinned_buffer.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gray_scott {
namespace {

using driver::has_baselines, driver::Purpose;

/// This stepper is checked against the CPU. The other steppers and the movers are checked with it.
constexpr auto trusted = has_baselines ? one_at_a_time<step_coalesced> : one_at_a_time<step>;

/// No two weights are equal, so no kernel can save work by combining them.
constexpr Model asymmetric{{{0.5f, 1.0f, 0.7f}, {1.1f, 0.4f, 0.9f}, {0.3f, 1.2f, 0.6f}}};

template <typename Expected>
void require_same(const float* got, const std::vector<Expected>& expected) {
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (std::abs(got[i] - expected[i]) <= tolerance) continue;
    throw driver::Wrong(fmt::format("gave {} for cell {}, expected {}", got[i], i, expected[i]));
  }
}

/// The benchmark's own time loop, so that no row depends on the student's. Its fields are
/// uninitialised until restart(). An estimate skips that, since values do not affect a step's time.
struct Run : Simulation {
  explicit Run(const Grid& size) : grid(size) {}

  /// Puts random fields on the device, which are the same every time, and returns them.
  HostFields restart() {
    HostFields start{driver::random_values(floats, 0, 1), driver::random_values(floats, 0, 0.5f)};
    std::reverse(start.v.begin(), start.v.end());  // Otherwise v would be u / 2 everywhere.
    for (auto* field : {&u, &spare_u}) field->copy_from(start.u.data());
    for (auto* field : {&v, &spare_v}) field->copy_from(start.v.data());
    CUDA_CHECK(cudaDeviceSynchronize());
    return start;
  }

  Run& with(Stepper how, int steps) {
    stepper = how;
    steps_per_frame = steps;
    return *this;
  }

  const float* advance(cudaStream_t stream) override {
    for (int done = 0; done < steps_per_frame; done += stepper.max_steps) {
      stepper.advance(asymmetric, grid, {u.data(), v.data()}, {spare_u.data(), spare_v.data()},
                      std::min(stepper.max_steps, steps_per_frame - done), stream);
      std::swap(u, spare_u);
      std::swap(v, spare_v);
    }
    return v.data();
  }

  std::vector<float> next_frame() {
    advance(nullptr);
    return frame_of(grid, course::to_host(v));
  }

  void check_against_cpu() {
    Reference reference(asymmetric, grid, restart());
    reference.advance(steps_per_frame);
    require_same(next_frame().data(), frame_of(grid, reference.v()));
  }

  Grid grid;
  Stepper stepper{};
  int steps_per_frame = 0;
  std::size_t floats = grid.field_size();
  course::DeviceBuffer<float> u{floats}, v{floats}, spare_u{floats}, spare_v{floats};
};

/// The time of one step, averaged over about 60 steps.
struct Step : driver::Job<Grid, Stepper (*)()> {
  Step(const Grid& grid, Purpose why) : Job(grid, why, {0, 4 * grid.field_size() * sizeof(float)}) {
    if (why != Purpose::measure) return;
    if (!has_baselines) driver::require_started("step");
    Run(full_film.grid).with(trusted(), 3).check_against_cpu();
    run.restart();
    expected = run.with(trusted(), 13).next_frame();
  }

  int steps() const { return 60 / version().max_steps * version().max_steps; }  // Whole launches.
  double scale() const override { return 1.0 / steps(); }
  double work(driver::Role /*role*/) const override { return 1e-9 * size.frame_size(); }
  void launch() override { run.with(version(), steps()).advance(nullptr); }

  void check() override {
    if (purpose == Purpose::count) return run.with(version(), 12).check_against_cpu();
    run.restart();
    require_same(run.with(version(), 13).next_frame().data(), expected);
  }

  double bandwidth_ms() { return 4 * frame_bytes(size) / driver::bytes_a_millisecond(); }

  /// Nine multiply-adds for each field, and four operations for the reaction.
  double arithmetic_ms() { return 22 * size.frame_size() / driver::multiply_adds_a_millisecond(); }

  Run run{size};
  std::vector<float> expected;
};

/// The time to copy the frames of a whole run. It is also the sink, and discards the frames.
struct Frames : driver::Job<Film, Mover>, FrameSink {
  Frames(const Film& film, Purpose why) : Job(film, why) {
    if (why == Purpose::measure) run.restart();
    for (const StepperVersion& stepper : stepper_versions) {
      if (!driver::is_started(stepper.name)) continue;
      const bool is_tuned = stepper.tuned != nullptr && driver::uses_tuned();
      best = is_tuned ? stepper.tuned : stepper.call;
      if (is_tuned) fmt::print(stderr, "the {} frames use the tuned stepper\n", film.frames);
    }
  }

  /// Every frame takes the same time, so an estimate runs a tenth of them.
  double scale() const override { return purpose == Purpose::estimate ? 10 : 1; }
  void launch() override { move(full_run(), {size.grid, int(size.frames / scale()), size.budget}); }

  void check() override {
    reference = std::make_unique<Reference>(asymmetric, size.grid, run.restart());
    move(run.with(trusted(), 1), {size.grid, 5, 2 * frame_bytes(size.grid)});
    reference.reset();
  }

  double compute_ms() {
    const auto compute_all = [&] {
      for (int frame = 0; frame < size.frames; ++frame) full_run().advance(nullptr);
    };
    return course::median_ms(compute_all, 3, 0);
  }

  double copies_ms() {
    const auto from = course::zeroed<float>(size.grid.frame_size());
    course::PinnedBuffer<float> to(from.size());
    const auto copy_all = [&] {
      for (int frame = 0; frame < size.frames; ++frame) {
        CUDA_CHECK(cudaMemcpyAsync(to.data(), from.data(), from.bytes(), cudaMemcpyDeviceToHost));
      }
    };
    return course::median_ms(copy_all, 3, 0);
  }

  Run& full_run() { return run.with(best(), full_steps_per_frame); }

  void move(Simulation& simulation, const Film& film) {
    taken = 0;
    version(simulation, film, *this);
    if (taken == film.frames) return;
    throw driver::Wrong(fmt::format("moved {} frames of {}", taken, film.frames));
  }

  void take(const float* frame) override {
    ++taken;
    if (!reference) return;
    reference->advance(1);
    require_same(frame, frame_of(size.grid, reference->v()));
  }

  Run run{size.grid};
  Stepper (*best)() = trusted;           // Or the last started stepper, or its tuned version.
  std::unique_ptr<Reference> reference;  // Only during a check.
  int taken = 0;
};

}  // namespace
}  // namespace gray_scott

driver::Benchmark driver::benchmark() {
  using namespace gray_scott;
  Table<Step> steppers;
  steppers.name_of = size_name;
  steppers.sizes = {full_film.grid, {8192, 8192}};
  steppers.counted_size = {256, 252};
  steppers.counted_name = "256x252, 12 steps";
  steppers.unit = "G cells/s";
  steppers.rows = {
      {"rows-on-x", Role::example, has_baselines ? one_at_a_time<step_rows_on_x> : nullptr, {3, 1}},
      {"coalesced", Role::baseline, has_baselines ? trusted : nullptr, {25, 1}},
      {"step", Role::version, one_at_a_time<step>, {25, 1}},
      {"fused", Role::version, many_at_a_time, {25, 1}},
      {"tuned", Role::example, tuned_stepper, {25, 1}},
      {"bandwidth limit", &Step::bandwidth_ms},
      {"FMA limit", &Step::arithmetic_ms}};
  // The simulator would run the tuned version's code for 7.5, whose loads do not run ahead.
  steppers.rows[4].unmet_need = device().is_simulator ? "a GPU" : "";

  Table<Frames> movers;
  movers.name_of = [](Film film) { return fmt::format("{} frames", film.frames); };
  movers.sizes = {full_film};
  movers.counted_size = {{32, 64}, 5, 0};
  movers.counted_name = "32x64, 5 frames";
  const auto needs = has_baselines ? std::vector<std::string>{} : std::vector<std::string>{"step"};
  movers.rows = {{"time-loop", Role::version, move_directly, three_runs, "", needs},
                 {"batches", Role::version, move_in_batches, three_runs, "", needs},
                 {"overlap", Role::version, move_overlapped, three_runs, "", needs},
                 {"compute alone", &Frames::compute_ms},
                 {"pinned copies alone", &Frames::copies_ms}};
  return {"gray-scott", {steppers, movers}};
}
