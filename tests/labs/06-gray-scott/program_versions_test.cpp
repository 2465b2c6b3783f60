// Every stepper of the solutions with every mover, against the reference.

#include "app/versions.hpp"
#include "step_checks.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace gray_scott {
namespace {

struct KeepingSink : FrameSink {
  explicit KeepingSink(const Grid& grid) : size(grid.frame_size()) {}
  void take(const float* frame) override { frames.emplace_back(frame, frame + size); }

  std::size_t size;
  std::vector<std::vector<float>> frames;
};

std::vector<std::vector<float>> frames_of(const Model& model, const Film& film, HostFields start,
                                          Stepper stepper, Mover mover, int steps_per_frame) {
  TimeLoop loop(model, film.grid, start.view(), stepper, steps_per_frame);
  KeepingSink sink(film.grid);
  mover(loop, film, sink);
  return sink.frames;
}

void expect_frames(const std::vector<std::vector<float>>& frames, const Model& model,
                   const Film& film, const HostFields& start, int steps_per_frame) {
  ASSERT_EQ(frames.size(), film.frames);
  Reference reference(model, film.grid, start);
  for (const std::vector<float>& frame : frames) {
    reference.advance(steps_per_frame);
    const std::vector<double> expected = frame_of(film.grid, reference.v());
    for (std::size_t i = 0; i < frame.size(); ++i) {
      ASSERT_NEAR(frame[i], expected[i], tolerance) << "cell " << i;
    }
  }
}

void expect_all_versions_right(const Film& film, int steps_per_frame) {
  harness::Random random;
  const Model model = asymmetric_model(random);
  const HostFields start = seeded_fields(random, film.grid, Surround::anything);
  for (const StepperVersion& stepper : stepper_versions) {
    for (const MoverVersion& mover : mover_versions) {
      SCOPED_TRACE(testing::Message()
                   << stepper.name << ", " << mover.name << ", " << size_name(film.grid) << ", "
                   << steps_per_frame << " steps, budget " << film.budget);
      expect_frames(frames_of(model, film, start, stepper.call(), mover.call, steps_per_frame),
                    model, film, start, steps_per_frame);
    }
  }
}

TEST(Versions, AgreeForAnySize) {
  for (const Grid grid : {Grid{1, 1}, {1, 89}, {97, 1}, {39, 55}, {40, 56}, {41, 57}, {29, 173}}) {
    expect_all_versions_right({grid, 2, frame_bytes(grid)}, 7);
  }
}

TEST(Versions, AgreeForAnyNumberOfSteps) {
  constexpr Grid grid{17, 11};
  for (int steps = 1; steps <= 2 * max_fused_steps() + 1; ++steps) {
    expect_all_versions_right({grid, 3, frame_bytes(grid)}, steps);
  }
}

TEST(Versions, AgreeForEveryBudget) {
  constexpr Grid grid{5, 7};
  for (std::size_t halves = 2; halves <= 16; ++halves) {
    expect_all_versions_right({grid, 7, halves * frame_bytes(grid) / 2}, 2);
  }
}

// The figures are of the default model in double precision, from an independent program.
TEST(Versions, GiveTheKnownSums) {
  constexpr Grid grid{108, 192};
  const HostFields start = starting_fields(grid);
  const auto expect_sum = [&](const std::vector<float>& frame, double sum) {
    EXPECT_NEAR(sum_of(grid, frame.data()), sum, 1e-4 * sum);
  };
  // These runs take seconds to simulate, so each stepper does them once. The other tests show that
  // the frames do not depend on the mover.
  for (const StepperVersion& stepper : stepper_versions) {
    SCOPED_TRACE(stepper.name);
    const auto run = [&](int frames, int steps) {
      const Film film{grid, frames, 3 * frame_bytes(grid)};
      return frames_of({}, film, start, stepper.call(), move_overlapped, steps);
    };
    expect_sum(run(1, 33).at(0), 129.4705);
    const bool is_challenge = stepper.call == many_at_a_time;
    const auto frames = run(is_challenge ? 30 : 10, 34);
    expect_sum(frames.at(0), 130.4173);
    expect_sum(frames.at(9), 180.9491);
    if (!is_challenge) continue;
    // The challenge may round differently, and must still be right in every cell after a long run.
    expect_sum(frames.at(29), 345.9643);
    expect_frames(frames, {}, {grid, 30, 0}, start, 34);
  }
}

TEST(StableDt, IsWhereTheReferenceStartsToBlowUp) {
  harness::Random random;
  constexpr Grid grid{40, 40};
  HostFields start = seeded_fields(random, grid, Surround::zeros);
  std::fill(start.v.begin(), start.v.end(), 0);  // So there is no reaction.
  for (const double share : {0.98, 1.03}) {
    Model model;
    model.dt = static_cast<float>(share * longest_stable_dt(model));
    Reference reference(model, grid, start);
    reference.advance(600);
    EXPECT_EQ(std::abs(reference.u()[grid.index(20, 20)]) > 10, share > 1);
  }
}

}  // namespace
}  // namespace gray_scott
