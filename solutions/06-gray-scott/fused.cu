// Task 5, the challenge: several steps a launch. Its contracts are in gray_scott.hpp.
// Check it with: ./course check gray-scott fused

#include "gray_scott.hpp"

#include <course/cuda_check.hpp>
#include <course/device_info.hpp>

#include <algorithm>

namespace gray_scott {
namespace {

// BEGIN SOLUTION: write a kernel that does several steps before it stores anything.
// The plan. A warp walks down a strip of the grid, with three neighbouring cells in each lane.
// Every row that it loads goes through a line of stages, one for each step, all in registers. A
// stage can finish a row once it has seen the row below, so each runs one row behind the one before
// it:
//
//   row y of `from` -> stage 1 -> row y - 1, one step on -> stage 2 -> row y - 2, two steps on ...
//
// Each step spoils one more cell at every edge of the strip, so neighbouring strips overlap.
//
// The limit. One step a launch moves 16 bytes for a cell. Here that is shared among all the steps,
// and what is left is arithmetic: 24 instructions a cell, and more for the overlap.

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int depth = 6;  // More stages save memory traffic, but widen the overlap.
constexpr int run = 3;    // The cells of a lane. Wider strips would be shorter, and overlap more.
constexpr int strip_width = warp_size * run - 2 * depth;  // The columns that stay good.

/// A lane's part of one row of both fields.
struct Cells {
  float u[run];
  float v[run];
};

/// The model multiplied out, so that a field's rate of change is nine multiply-adds and the
/// reaction.
struct Rates {
  float u[3][3];
  float v[3][3];
  float feed;
  float dt;
};

Rates rates_of(const Model& model) {
  Rates rates{{}, {}, model.feed, model.dt};
  double centre_u = -model.feed, centre_v = -double{model.feed} - model.kill;
  for (int i = 0; i < 9; ++i) {
    if (i == 4) continue;  // The centre differs from itself by nothing, whatever its weight.
    centre_u -= rates.u[i / 3][i % 3] = model.diffusion_u * model.weights[i / 3][i % 3];
    centre_v -= rates.v[i / 3][i % 3] = model.diffusion_v * model.weights[i / 3][i % 3];
  }
  rates.u[1][1] = static_cast<float>(centre_u);
  rates.v[1][1] = static_cast<float>(centre_v);
  return rates;
}

/// A lane's cells of one field, between the nearest cells of the lanes beside it.
class Neighbourhood {
 public:
  __device__ explicit Neighbourhood(const float (&own)[run]) {
    values_[0] = __shfl_up_sync(all_lanes, own[run - 1], 1);
    for (int i = 0; i < run; ++i) values_[i + 1] = own[i];
    values_[run + 1] = __shfl_down_sync(all_lanes, own[0], 1);
  }

  /// Returns `sum` plus the three values around cell `i`, each times its weight.
  __device__ float add_to(float sum, const float (&weights)[3], int i) const {
    sum = fmaf(weights[1], values_[i + 1], sum);  // This one need not wait for a shuffle.
    return fmaf(weights[2], values_[i + 2], fmaf(weights[0], values_[i], sum));
  }

 private:
  float values_[run + 2];
};

/// One step, fed a row at a time. A row adds to the rates of the rows above, at and below it.
class Stage {
 public:
  /// Takes the next `row`, and returns the one above it after a step. For cell i that step is
  /// `pace * dt[i]` long. So the border needs no branch: its time stands still.
  __device__ Cells feed(const Cells& row, const Rates& rates, const float (&dt)[run], float pace) {
    const Neighbourhood u(row.u), v(row.v);
    Cells result;
#pragma unroll
    for (int i = 0; i < run; ++i) {
      const float time = pace * dt[i];
      result.u[i] = fmaf(time, u.add_to(its_rate_.u[i], rates.u[2], i), last_row_.u[i]);
      result.v[i] = fmaf(time, v.add_to(its_rate_.v[i], rates.v[2], i), last_row_.v[i]);

      const float v_squared = row.v[i] * row.v[i];
      its_rate_.u[i] = u.add_to(fmaf(-row.u[i], v_squared, next_rate_.u[i]), rates.u[1], i);
      its_rate_.v[i] = v.add_to(fmaf(row.u[i], v_squared, next_rate_.v[i]), rates.v[1], i);

      next_rate_.u[i] = u.add_to(rates.feed, rates.u[0], i);
      next_rate_.v[i] = v.add_to(0, rates.v[0], i);
    }
    last_row_ = row;
    return result;
  }

 private:
  Cells last_row_{};
  Cells its_rate_{};   ///< The last row's, which lacks only the part of the row below.
  Cells next_rate_{};  ///< That row's, which has only the last row's part.
};

/// Loads the cells from `column` on. Beyond the border any numbers will do, but not the padding's:
/// even a step of length 0 would let a NaN in.
__device__ Cells load(const Grid& grid, Fields from, int row, int column) {
  const std::size_t first = grid.index(min(max(row, -1), grid.rows), column);
  Cells cells{};
#pragma unroll
  for (int i = 0; i < run; ++i) {
    if (column + i < -1 || column + i > grid.columns) continue;
    cells.u[i] = from.u[first + i];
    cells.v[i] = from.v[first + i];
  }
  return cells;
}

/// Stores those of the cells from `column` on that lie before column `end`.
__device__ void store(const Cells& cells, const Grid& grid, Fields to, int row, int column,
                      int end) {
  const std::size_t first = grid.index(row, column);
#pragma unroll
  for (int i = 0; i < run; ++i) {
    if (column + i >= end) continue;
    to.u[first + i] = cells.u[i];
    to.v[first + i] = cells.v[i];
  }
}

/// Each block is one warp, and takes `height` rows of one strip. Stages beyond `steps` stand still.
__global__ void __launch_bounds__(warp_size)
    fused_kernel(Rates rates, Grid grid, Fields from, Fields to, int steps, int height) {
  const int left = blockIdx.x * strip_width, top = blockIdx.y * height;
  const int column = left - depth + threadIdx.x * run;
  float dt[run];
  for (int i = 0; i < run; ++i) dt[i] = column + i >= 0 && column + i < grid.columns ? rates.dt : 0;

  Stage stages[depth];
  int row = top - depth;
  // So few warps cannot hide one another's waits for memory, so each loads two rows ahead.
  Cells next = load(grid, from, row, column), after_next = load(grid, from, row + 1, column);
  const auto feed_next_row = [&](int stages_at_work) {
    Cells cells = next;
    next = after_next;
    after_next = load(grid, from, row + 2, column);
#pragma unroll
    for (int i = 0; i < stages_at_work; ++i) {
      const unsigned finished = row - 1 - i;  // Above the grid it wraps, and so is too large.
      const unsigned rows_that_move = i < steps ? grid.rows : 0;
      cells = stages[i].feed(cells, rates, dt, finished < rows_that_move ? 1 : 0);
    }
    ++row;
    return cells;
  };

  // The line fills up. A stage has nothing to pass on until it has seen two rows.
#pragma unroll
  for (int at_work = 1; at_work <= depth; ++at_work) {
#pragma unroll 1  // Code that runs only once waits for its own instructions to load.
    for (int twice = 0; twice < 2; ++twice) feed_next_row(at_work);
  }

  static_assert(depth % run == 0, "the good columns must start with a lane's first");
  const int end = column < left ? column : min(left + strip_width, grid.columns);
  const int bottom = min(top + height, grid.rows);
#pragma unroll 2  // Two sets of registers can then take turns to be `last_row_`, with no copying.
  for (int finished = top; finished < bottom; ++finished) {
    store(feed_next_row(depth), grid, to, finished, column, end);
  }
}

int divide_up(int count, int size) { return (count + size - 1) / size; }

/// Returns the rows for each warp. Tall pieces waste less on filling the line, so there are just
/// enough to give each of a multiprocessor's four schedulers two warps.
int piece_height(const Grid& grid, int strips) {
  const int pieces = std::max(1, 8 * course::multiprocessor_count() / strips);
  return std::max(2 * depth, divide_up(grid.rows, pieces));
}
// END SOLUTION

}  // namespace

int max_fused_steps() {
  // BEGIN SOLUTION: return how many steps your kernel can do.
  return depth;
  // END SOLUTION
}

void step_many(const Model& model, const Grid& grid, Fields from, Fields to, int steps,
               cudaStream_t stream) {
  // BEGIN SOLUTION: launch it once, in the stream.
  const int strips = divide_up(grid.columns, strip_width);
  const int height = piece_height(grid, strips);
  const dim3 blocks(strips, divide_up(grid.rows, height));
  fused_kernel<<<blocks, warp_size, 0, stream>>>(rates_of(model), grid, from, to, steps, height);
  CUDA_CHECK(cudaGetLastError());
  // END SOLUTION
}

}  // namespace gray_scott
