// The arithmetic of the tuned stepper: one step, applied to a warp's rows as they pass by.
#pragma once

#include "gray_scott.hpp"

namespace gray_scott::tuned {

inline constexpr int warp_size = 32;
inline constexpr int cells_per_lane = 4;  // So that a lane loads and stores 16 bytes at a time.

/// The model, with every term that is linear in u or v folded into the weights:
///
///     u' = sum of (weight * u) + feed - dt * u*v*v
///     v' = sum of (weight * v)        + dt * u*v*v
struct Weights {
  float u[3][3];
  float v[3][3];
  float feed;
  float dt;
};

inline Weights fold(const Model& model) {
  const double dt = model.dt;
  Weights weights{{}, {}, model.dt * model.feed, model.dt};
  double centre_u = 1 - dt * model.feed, centre_v = 1 - dt * model.feed - dt * model.kill;
  for (int i = 0; i < 9; ++i) {
    if (i == 4) continue;  // For the centre, neighbour - centre is 0, so its weight has no effect.
    const float weight = model.dt * model.weights[i / 3][i % 3];
    centre_u -= weights.u[i / 3][i % 3] = model.diffusion_u * weight;
    centre_v -= weights.v[i / 3][i % 3] = model.diffusion_v * weight;
  }
  weights.u[1][1] = static_cast<float>(centre_u);
  weights.v[1][1] = static_cast<float>(centre_v);
  return weights;
}

/// A lane's part of one row of one field.
struct alignas(16) Values {
  float at[cells_per_lane];
};

/// A lane's part of one row of both fields.
struct Cells {
  Values u, v;
};

/// A lane's values, plus the nearest value of each neighbouring lane.
class Window {
 public:
  /// The whole warp must call this.
  __device__ explicit Window(const Values& own) {
    constexpr unsigned all_lanes = 0xffffffff;
    values_[0] = __shfl_up_sync(all_lanes, own.at[cells_per_lane - 1], 1);
    for (int i = 0; i < cells_per_lane; ++i) values_[i + 1] = own.at[i];
    values_[cells_per_lane + 1] = __shfl_down_sync(all_lanes, own.at[0], 1);
  }

  __device__ float operator[](int i) const { return values_[i + 1]; }

  /// Returns `sum` plus the three values around cell `i`, each times its weight.
  __device__ float add_to(float sum, int i, const float (&weights)[3]) const {
    // A value from another lane arrives late, so it is added last.
    const int early = i == 0 ? 2 : 0, late = 2 - early;
    sum = fmaf(weights[1], values_[i + 1], sum);
    sum = fmaf(weights[early], values_[i + early], sum);
    return fmaf(weights[late], values_[i + late], sum);
  }

 private:
  float values_[cells_per_lane + 2];
};

/// A row as a stage needs it.
struct Row {
  __device__ explicit Row(const Cells& cells) : u(cells.u), v(cells.v) {}

  Window u, v;
};

/// One step, which receives one row at a time. A row is part of three results: its own, and those
/// of the rows above and below it. So a stage keeps two unfinished sums, and no old rows.
class Stage {
 public:
  /// Returns the row above `row`, after one step.
  __device__ Cells finish(const Row& row, const Weights& weights) const {
    Cells result;
#pragma unroll
    for (int i = 0; i < cells_per_lane; ++i) {
      result.u.at[i] = row.u.add_to(nearly_done_.u.at[i], i, weights.u[2]);
      result.v.at[i] = row.v.add_to(nearly_done_.v.at[i], i, weights.v[2]);
    }
    return result;
  }

  /// Adds `row` to its own sum, and begins the sum of the row below it.
  __device__ void absorb(const Row& row, const Weights& weights) {
#pragma unroll
    for (int i = 0; i < cells_per_lane; ++i) {
      // The reaction could join the middle weights, and save an instruction. That is slower,
      // because its multiply-adds would each read three registers, which often takes two cycles.
      const float reaction = row.u[i] * (row.v[i] * row.v[i]);
      const float sum_u = row.u.add_to(begun_.u.at[i], i, weights.u[1]);
      const float sum_v = row.v.add_to(begun_.v.at[i], i, weights.v[1]);
      nearly_done_.u.at[i] = fmaf(-weights.dt, reaction, sum_u);
      nearly_done_.v.at[i] = fmaf(weights.dt, reaction, sum_v);

      begun_.u.at[i] = row.u.add_to(weights.feed, i, weights.u[0]);
      begun_.v.at[i] = row.v.add_to(0, i, weights.v[0]);
    }
  }

 private:
  Cells nearly_done_{};  ///< The sum of the latest row, which lacks only the row below it.
  Cells begun_{};        ///< The sum of the row below, which has only the latest row so far.
};

}  // namespace gray_scott::tuned
