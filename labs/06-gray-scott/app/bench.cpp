// The benchmark behind `./course bench gray-scott`: the kernels at two sizes, and then the three
// ways to move the frames of a full run.

#include "app/bench_baseline.hpp"
#include "app/options.hpp"
#include "app/reference.hpp"
#include "app/versions.hpp"

#include <driver/benchmark_main.hpp>
#include <driver/device_limits.hpp>
#include <driver/started.hpp>

#include <course/not_started.hpp>
#include <course/pinned_buffer.hpp>
#include <course/transfers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace gray_scott {
namespace {

using course::Role;
using Table = std::vector<course::BenchmarkRow>;

constexpr StepperVersion rows_on_x{
    "rows-on-x", support::has_baselines ? one_at_a_time<step_rows_on_x> : nullptr};
constexpr StepperVersion baseline{"coalesced",
                                  support::has_baselines ? one_at_a_time<step_coalesced> : nullptr};

/// What the movers run and the other steppers are compared with, once the CPU has checked it.
constexpr StepperVersion trusted = support::has_baselines ? baseline : stepper_versions[0];

bool has_trusted_stepper() { return support::has_baselines || support::is_started(trusted.name); }

/// No two weights are equal, so no kernel can take a short cut.
constexpr Model lopsided{{{0.5f, 1.0f, 0.7f}, {1.1f, 0.4f, 0.9f}, {0.3f, 1.2f, 0.6f}}};

/// Nine multiply-adds for each field, and four operations for the reaction.
constexpr double operations_a_cell = 22;

HostFields random_fields(const Grid& grid) {
  std::minstd_rand engine;
  std::uniform_real_distribution<float> share(0, 1);
  HostFields fields{std::vector<float>(grid.field_size()), std::vector<float>(grid.field_size())};
  for (float& u : fields.u) u = share(engine);
  for (float& v : fields.v) v = share(engine) / 2;
  return fields;
}

/// The benchmark's own time loop, so that no row depends on the student's.
class Run : public Simulation {
 public:
  /// Leaves the fields unset if `start` is empty. A step's time does not depend on their values, so
  /// an estimate can do without them.
  Run(const Grid& grid, const HostFields& start, Stepper stepper, int steps_a_frame)
      : grid_(grid), stepper_(stepper), steps_a_frame_(steps_a_frame) {
    for (const int which : {0, 1}) {
      u_[which] = field_from(start.u);
      v_[which] = field_from(start.v);
    }
    CUDA_CHECK(cudaDeviceSynchronize());
  }

  const float* advance(cudaStream_t stream) override {
    for (int done = 0; done < steps_a_frame_; done += stepper_.max_steps, now_ = 1 - now_) {
      stepper_.advance(lopsided, grid_, pair(now_), pair(1 - now_),
                       std::min(stepper_.max_steps, steps_a_frame_ - done), stream);
    }
    return pair(now_).v;
  }

  std::vector<float> next_frame() {
    advance(nullptr);
    return frame_of(grid_, course::to_host(v_[now_]));
  }

 private:
  course::DeviceBuffer<float> field_from(const std::vector<float>& values) const {
    return values.empty() ? course::DeviceBuffer<float>(grid_.field_size())
                          : course::to_device(values);
  }

  Fields pair(int which) { return {u_[which].data(), v_[which].data()}; }

  Grid grid_;
  Stepper stepper_;
  int steps_a_frame_;
  course::DeviceBuffer<float> u_[2], v_[2];
  int now_ = 0;
};

template <typename Expected>
void require_same(const char* name, const float* got, const std::vector<Expected>& expected) {
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (std::abs(got[i] - expected[i]) <= tolerance) continue;
    throw std::runtime_error(
        fmt::format("{} gave {} for cell {}, and not {}", name, got[i], i, expected[i]));
  }
}

void check_against_cpu(const StepperVersion& version, const Grid& grid, int steps) {
  const HostFields start = random_fields(grid);
  Reference reference(lopsided, grid, start);
  reference.advance(steps);
  require_same(version.name, Run(grid, start, version.make(), steps).next_frame().data(),
               frame_of(grid, reference.v()));
}

/// Counts frames, and passes each to `look`, if there is one.
struct CountingSink : FrameSink {
  std::function<void(const float*)> look;
  int frames = 0;

  void take(const float* frame) override {
    if (look) look(frame);
    ++frames;
  }
};

void move_all(const MoverVersion& mover, Simulation& run, const Film& film,
              CountingSink sink = {}) {
  mover.move(run, film, sink);
  if (sink.frames == film.frames) return;
  throw std::runtime_error(
      fmt::format("{} moved {} frames of {}", mover.name, sink.frames, film.frames));
}

void check_mover(const MoverVersion& mover, const Grid& grid) {
  const Film film{grid, 5, 2 * frame_bytes(grid)};
  const HostFields start = random_fields(grid);
  Run run(grid, start, trusted.make(), 1);
  Reference reference(lopsided, grid, start);
  CountingSink sink;
  sink.look = [&](const float* frame) {
    reference.advance(1);
    require_same(mover.name, frame, frame_of(grid, reference.v()));
  };
  move_all(mover, run, film, sink);
}

std::string run_once(const std::string& name) {
  constexpr Grid grid{256, 252};
  for (const StepperVersion& version :
       {rows_on_x, baseline, stepper_versions[0], stepper_versions[1]}) {
    if (name != version.name) continue;
    if (version.make == nullptr) return support::needs_solutions;
    check_against_cpu(version, grid, 12);
    return size_name(grid) + ", 12 steps";
  }
  for (const MoverVersion& mover : mover_versions) {
    if (name != mover.name) continue;
    if (!has_trusted_stepper()) return "needs step";
    check_mover(mover, {32, 64});
    return "32x64, 5 frames";
  }
  support::reject_row(name);
}

void time_steppers(const Grid& grid, const std::vector<StepperVersion>& ready,
                   support::Request& request, Table& table) {
  if (!request.wants(size_name(grid))) return;
  course::require_device_memory(4 * grid.field_size() * sizeof(float), "the benchmark");
  constexpr int checked_steps = 13;
  HostFields start;
  std::vector<float> expected;
  if (request.is_on_gpu()) {
    start = random_fields(grid);
    expected = Run(grid, start, trusted.make(), checked_steps).next_frame();
  }
  const double cells = grid.frame_size();
  const auto add_row = [&](const char* name, double ms, Role role) {
    table.push_back({name, size_name(grid), ms, role, 1e-9 * cells, "G cells/s"});
  };
  const auto measure = [&](const StepperVersion& version, Role role) {
    if (!request.wants(version.name, size_name(grid))) return;
    const Stepper stepper = version.make();
    if (request.is_on_gpu()) {
      require_same(version.name, Run(grid, start, stepper, checked_steps).next_frame().data(),
                   expected);
    }
    const int steps = 60 / stepper.max_steps * stepper.max_steps;  // Whole launches only.
    Run run(grid, start, stepper, steps);
    add_row(
        version.name,
        request.median_ms([&] { run.advance(nullptr); }, role == Role::example ? 3 : 25, 1) / steps,
        role);
  };
  if (support::has_baselines) {
    measure(rows_on_x, Role::example);
    measure(baseline, Role::baseline);
  }
  for (const StepperVersion& version : ready) measure(version, Role::version);
  if (!request.is_on_gpu()) return;
  add_row("bandwidth limit", 4 * sizeof(float) * cells / support::bytes_a_millisecond(),
          Role::limit);
  add_row("FMA limit", operations_a_cell * cells / support::multiply_adds_a_millisecond(),
          Role::limit);
}

void time_movers(Stepper stepper, support::Request& request, Table& table) {
  const std::string size = fmt::format("{} frames", full_film.frames);
  if (!request.wants(size)) return;
  // Every frame is like the last, so an estimate runs a tenth of them.
  const int scale = request.is_on_gpu() ? 1 : 10;
  Film film = full_film;
  film.frames /= scale;
  Run run(film.grid, request.is_on_gpu() ? random_fields(film.grid) : HostFields{}, stepper,
          full_steps_a_frame);
  const auto measure = [&](const char* name, Role role, const std::function<void()>& work) {
    table.push_back({name, size, request.median_ms(work, 3, 0) * scale, role});
  };
  for (const MoverVersion& mover : mover_versions) {
    if (!request.wants(mover.name, size) || !support::is_ready_to_time(mover.name)) continue;
    if (request.is_on_gpu()) check_mover(mover, film.grid);
    measure(mover.name, Role::version, [&] { move_all(mover, run, film); });
  }
  if (!request.is_on_gpu()) return;
  measure("compute alone", Role::limit, [&] {
    for (int frame = 0; frame < film.frames; ++frame) run.advance(nullptr);
  });
  const auto source = course::zeroed<float>(film.grid.frame_size());
  course::PinnedBuffer<float> target(source.size());
  measure("pinned copies alone", Role::limit, [&] {
    for (int frame = 0; frame < film.frames; ++frame) {
      CUDA_CHECK(
          cudaMemcpyAsync(target.data(), source.data(), source.bytes(), cudaMemcpyDeviceToHost));
    }
  });
}

Table time_all(support::Request& request) {
  if (!has_trusted_stepper()) {
    throw course::NotStarted("the benchmark needs the task step, which is not started");
  }
  if (request.is_on_gpu()) check_against_cpu(trusted, full_film.grid, 3);
  std::vector<StepperVersion> ready;
  for (const StepperVersion& version : stepper_versions) {
    if (support::is_ready_to_time(version.name)) ready.push_back(version);
  }
  for (const StepperVersion& version : {rows_on_x, baseline}) {
    if (version.make == nullptr) support::leave_out_baseline(version.name);
  }
  Table table;
  time_steppers(full_film.grid, ready, request, table);
  time_steppers({8192, 8192}, ready, request, table);
  time_movers((ready.empty() ? trusted : ready.back()).make(), request, table);
  return table;
}

}  // namespace
}  // namespace gray_scott

int main(int argc, char** argv) {
  using gray_scott::run_once, gray_scott::time_all;
  return support::benchmark_main({"gray_scott_bench", run_once, time_all}, argc, argv);
}
