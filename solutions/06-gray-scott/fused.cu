// Task 5, the challenge: several steps per launch. Its contracts are in gray_scott.hpp.
// Check it with: ./course check gray-scott fused

#include "gray_scott.hpp"

#include <course/cuda_check.hpp>
#include <course/device_info.hpp>

#include <algorithm>

namespace gray_scott {
namespace {

// BEGIN SOLUTION: write a kernel that does several steps before it stores anything.
// The plan: each block loads a tile into shared memory, does all the steps there, and stores the
// middle of the tile. A cell at the edge of the tile lacks some of its neighbours. So the part of
// the tile that is correct shrinks by one cell on every side with each step. The halo is the part
// that is lost in this way, and the tiles overlap so that their middles leave no gap.
// All the steps share one pass over global memory. What remains is the work inside the SM.
constexpr int halo = 5;  // A wider halo allows more steps, but more of the tile is then wasted.
constexpr int block_columns = 64, block_rows = 6;
constexpr int run_length = 8;  // A thread calculates this many cells, one below another.

// The cells at the very edge of the tile are only read, so they need no thread.
constexpr int tile_columns = block_columns + 2, tile_rows = block_rows * run_length + 2;
constexpr int middle_columns = tile_columns - 2 * halo, middle_rows = tile_rows - 2 * halo;

/// Both chemicals of one cell. The alignment lets a thread load them with one instruction.
struct alignas(8) Cell {
  float u, v;
};

using Tile = Cell[tile_rows][tile_columns];

/// Returns whether a step changes the values at this position.
__device__ bool is_cell(const Grid& grid, int row, int column) {
  return 0 <= row && row < grid.rows && 0 <= column && column < grid.columns;
}

/// Fills `tile`, whose first element is at row `top` and column `left`. No cell depends on what is
/// beyond the border, so those positions simply get 0.
__device__ void load_tile(const Grid& grid, Fields from, int top, int left, Tile& tile) {
  const int thread = threadIdx.y * block_columns + threadIdx.x;
  for (int k = thread; k < tile_rows * tile_columns; k += block_rows * block_columns) {
    const int y = k / tile_columns, x = k % tile_columns;
    const int row = top + y, column = left + x;
    const bool is_stored = row >= -1 && row <= grid.rows && column >= -1 && column <= grid.columns;
    const std::size_t i = grid.index(row, column);
    tile[y][x] = is_stored ? Cell{from.u[i], from.v[i]} : Cell{0, 0};
  }
}

/// Returns `tile[y][x]` after one step.
__device__ Cell after_step(const Model& model, const Tile& tile, int y, int x) {
  float sum_u = 0, sum_v = 0, total_weight = 0;
  for (int down = -1; down <= 1; ++down) {
    for (int across = -1; across <= 1; ++across) {
      const float weight = model.weights[down + 1][across + 1];
      const Cell neighbour = tile[y + down][x + across];
      sum_u += weight * neighbour.u;
      sum_v += weight * neighbour.v;
      total_weight += weight;
    }
  }
  // L subtracts the centre from each neighbour. One subtraction at the end has the same effect.
  const auto [u, v] = tile[y][x];
  const float spread_u = model.diffusion_u * (sum_u - total_weight * u);
  const float spread_v = model.diffusion_v * (sum_v - total_weight * v);
  const float reaction = u * v * v;
  return {u + model.dt * (spread_u - reaction + model.feed * (1 - u)),
          v + model.dt * (spread_v + reaction - (model.feed + model.kill) * v)};
}

__global__ void fused_kernel(Model model, Grid grid, Fields from, Fields to, int steps) {
  __shared__ Tile tile;
  const int top = blockIdx.y * middle_rows - halo, left = blockIdx.x * middle_columns - halo;
  const int first_y = 1 + threadIdx.y * run_length, x = 1 + threadIdx.x;
  load_tile(grid, from, top, left, tile);

  for (int step = 0; step < steps; ++step) {
    __syncthreads();  // This step reads cells that other threads wrote.
    // After unrolling, the compiler loads the neighbours that these cells share only once.
    Cell results[run_length];
#pragma unroll
    for (int k = 0; k < run_length; ++k) results[k] = after_step(model, tile, first_y + k, x);

    __syncthreads();  // No old value may be overwritten while another thread still needs it.
#pragma unroll
    for (int k = 0; k < run_length; ++k) {
      // The border can be anywhere in the tile, and it must keep its values.
      if (is_cell(grid, top + first_y + k, left + x)) tile[first_y + k][x] = results[k];
    }
  }

  // Each thread stores only cells that it wrote itself, so no barrier is needed here.
  for (int y = first_y; y < first_y + run_length; ++y) {
    const bool is_middle =
        y >= halo && y < tile_rows - halo && x >= halo && x < tile_columns - halo;
    if (!is_middle || !is_cell(grid, top + y, left + x)) continue;
    const std::size_t i = grid.index(top + y, left + x);
    to.u[i] = tile[y][x].u;
    to.v[i] = tile[y][x].v;
  }
}
// END SOLUTION

}  // namespace

int max_fused_steps() {
  // BEGIN SOLUTION: return how many steps your kernel can do.
  return halo;
  // END SOLUTION
}

void step_many(const Model& model, const Grid& grid, Fields from, Fields to, int steps,
               cudaStream_t stream) {
  // BEGIN SOLUTION: launch your kernel once in `stream`, and check the launch.
  const dim3 blocks((grid.columns + middle_columns - 1) / middle_columns,
                    (grid.rows + middle_rows - 1) / middle_rows);
  const dim3 block(block_columns, block_rows);
  fused_kernel<<<blocks, block, 0, stream>>>(model, grid, from, to, steps);
  CUDA_CHECK(cudaGetLastError());
  // END SOLUTION
}

}  // namespace gray_scott
