// A panel of 32 in registers, shared among the blocks of a cooperative launch. No row ever moves.

#include "determinant.hpp"

#include <course/cuda_check.hpp>
#include <course/device_info.hpp>

#include <cooperative_groups.h>

#include <algorithm>

namespace determinant {
namespace {

// The plan. In tasks 1 and 2, every column costs three launches and one pass over the matrix in
// global memory. Here a whole panel of 32 columns costs three launches and one pass:
//
//   1. factor_panel does the panel's 32 steps in the panel's own columns, which are in registers.
//   2. update_pivot_rows applies those steps to the remaining columns of the 32 pivot rows.
//   3. update_rest applies them to all the other elements. This is a matrix multiplication.
//
// Every element still gets the same operations in the same order, so no accuracy is lost.
//
// The limit. The search for a pivot cannot start until the previous pivot is known. So up to a few
// thousand rows, most of the time is latency: n searches, n barriers and n divisions in sequence.

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int panel_width = warp_size;
constexpr int max_panel_threads = max_rows_a_multiprocessor;

int divide_up(int count, int size) { return (count + size - 1) / size; }

/// The remaining elements of one row of the panel. `values[0]` is always in the column of the
/// current step. So every index is a constant, and the compiler can keep the array in registers.
template <typename Real>
struct alignas(16) PanelRow {
  Real values[panel_width];
  int position;
};

/// Does one step in `row`, and returns its multiplier.
template <typename Real>
__device__ Real eliminate_and_shift(PanelRow<Real>& row, const PanelRow<Real>& pivot) {
  const Real multiplier = row.values[0] == 0 ? 0 : row.values[0] / pivot.values[0];
#pragma unroll
  for (int j = 1; j < panel_width; ++j) {
    row.values[j - 1] = row.values[j] - multiplier * pivot.values[j];
  }
  return multiplier;
}

/// The state of an elimination whose current panel starts at column `first`.
template <typename Real>
struct Elimination {
  Real* matrix;
  int n;
  int first;
  int* row_at;          ///< The row at each position. A swap changes this, and moves no data.
  Real* multipliers;    ///< The current panel's multipliers, n per step.
  unsigned* grid_keys;  ///< For each column, the largest key of any block.
  PanelRow<Real>* block_rows;  ///< The best row of each block, in two sets.

  __device__ Real& element(int row, int column) const { return matrix[row * n + column]; }
  __device__ Real& multiplier(int row, int step) const { return multipliers[step * n + row]; }
};

// The pivot is found with one atomicMax on 32-bit keys. The high bits of a key are the *score* of a
// value: its exponent and first digits. The low bits are the index of the thread or block that has
// the value. So the largest key says who has a value within 0.03% of the largest, which is an
// equally good pivot. A tree reduction takes several times as long.

constexpr unsigned index_count = max_panel_threads;

// The shift removes the sign bit.
__device__ unsigned leading_bits(float value) { return __float_as_uint(value) << 1; }
__device__ unsigned leading_bits(double value) { return unsigned(__double2hiint(value)) << 1; }

/// Returns the score of `value`: 1 for 0, and more for any other. A thread with no row scores 0.
template <typename Real>
__device__ unsigned score_of(Real value) {
  return value == 0 ? 1 : max(leading_bits(value) / index_count, 2u);
}

/// Copies to `best` the `row` of the block's thread with the highest `score`. Both `best` and
/// `largest_key`, which starts as 0, are in shared memory.
template <typename Real>
__device__ void choose_in_block(unsigned score, const PanelRow<Real>& row, unsigned& largest_key,
                                PanelRow<Real>& best) {
  atomicMax(&largest_key, score * index_count + threadIdx.x);
  __syncthreads();  // All keys are counted, and no thread still reads the previous `best`.
  if (largest_key % index_count == threadIdx.x) best = row;
  __syncthreads();  // Every thread reads `best` next.
}

/// Replaces each block's `best` with the best of the whole grid. `block_rows` has one row per
/// block.
template <typename Real>
__device__ void choose_in_grid(unsigned score, PanelRow<Real>* block_rows, unsigned& largest_key,
                               PanelRow<Real>& best) {
  const auto copy_by_first_warp = [](PanelRow<Real>& to, const PanelRow<Real>& from) {
    if (threadIdx.x >= panel_width) return;
    const Real value = from.values[threadIdx.x];
    if (threadIdx.x == 0) to.position = from.position;
    to.values[threadIdx.x] = value;
  };
  copy_by_first_warp(block_rows[blockIdx.x], best);
  if (threadIdx.x == 0) atomicMax(&largest_key, score * index_count + blockIdx.x);
  cooperative_groups::this_grid().sync();  // Every block has written its key and its row.
  copy_by_first_warp(best, block_rows[largest_key % index_count]);
  __syncthreads();  // Every thread reads `best` next.
}

/// Finds the panel's pivots and multipliers, with one thread per remaining row.
template <typename Real>
__global__ void __launch_bounds__(max_panel_threads)
    factor_panel(Elimination<Real> work, Real* pivots) {
  __shared__ PanelRow<Real> pivot;
  __shared__ unsigned block_keys[panel_width];
  if (threadIdx.x < panel_width) block_keys[threadIdx.x] = 0;
  __syncthreads();  // The keys must be 0 before the first atomicMax.

  const int width = min(panel_width, work.n - work.first);
  PanelRow<Real> mine{};
  mine.position = work.first + blockIdx.x * blockDim.x + threadIdx.x;
  const bool has_row = mine.position < work.n;
  const int row = has_row && work.first > 0 ? work.row_at[mine.position] : mine.position;
#pragma unroll
  for (int j = 0; j < panel_width; ++j) {
    if (has_row && j < width) mine.values[j] = work.element(row, work.first + j);
  }

  bool is_candidate = has_row;
  for (int step = 0; step < width; ++step) {
    const int k = work.first + step;
    choose_in_block(is_candidate ? score_of(mine.values[0]) : 0, mine, block_keys[step], pivot);
    if (gridDim.x > 1) {
      // The two sets alternate, because a slow block may still be reading the previous set.
      PanelRow<Real>* const block_rows = work.block_rows + step % 2 * gridDim.x;
      choose_in_grid(block_keys[step] / index_count, block_rows, work.grid_keys[k], pivot);
    }

    if (mine.position == pivot.position) {
      pivots[k] = mine.position == k ? mine.values[0] : -mine.values[0];
      mine.position = k;
      is_candidate = false;
    } else if (mine.position == k) {
      mine.position = pivot.position;
    }
    if (is_candidate) work.multiplier(row, step) = eliminate_and_shift(mine, pivot);
  }
  if (has_row) work.row_at[mine.position] = row;
}

/// Launches factor_panel. A grid-wide barrier costs more than all the rest of a step, so one block
/// does the whole panel if it has enough threads. Otherwise, small blocks are fastest.
template <typename Real>
void launch_panel(Elimination<Real> work, Real* pivots, int multiprocessors) {
  const int height = work.n - work.first;
  const int wanted =
      height <= max_panel_threads ? height : std::max(128, divide_up(height, multiprocessors));
  const int threads = divide_up(wanted, warp_size) * warp_size;
  void* arguments[] = {&work, &pivots};
  CUDA_CHECK(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(factor_panel<Real>),
                                         divide_up(height, threads), threads, arguments));
}

constexpr int columns_per_block = 8;

/// Applies the panel's steps to its pivot rows, in the columns after the panel. Each warp updates
/// one column, and lane i has the element of pivot row i.
template <typename Real>
__global__ void update_pivot_rows(Elimination<Real> work) {
  const int column = work.first + panel_width + blockIdx.x * columns_per_block + threadIdx.y;
  if (column >= work.n) return;
  const int lane = threadIdx.x;
  const int row = work.row_at[work.first + lane];
  Real multipliers[panel_width];
#pragma unroll
  for (int step = 0; step < panel_width; ++step) {
    multipliers[step] = step < lane ? work.multiplier(row, step) : 0;
  }
  Real value = work.element(row, column);
#pragma unroll
  for (int step = 0; step < panel_width; ++step) {
    value -= multipliers[step] * __shfl_sync(all_lanes, value, step);
  }
  work.element(row, column) = value;
}

constexpr int block_side = 16;            // Threads along each side of a block.
constexpr int patch = 4;                  // Elements along each side of a thread's patch.
constexpr int tile = block_side * patch;  // Elements along each side of a block's tile.
constexpr int tile_threads = block_side * block_side;

/// The values from the panel that the update of one tile needs.
template <typename Real>
struct TileInputs {
  Real multipliers[panel_width][tile];
  Real pivot_rows[panel_width][tile];
};

/// Loads the inputs of the tile at position `top` and column `left`. Past the edge of the matrix it
/// repeats the last row or column, whose results are then not stored.
template <typename Real>
__device__ void load_inputs(const Elimination<Real>& work, int top, int left,
                            TileInputs<Real>& inputs) {
  const int thread = threadIdx.y * block_side + threadIdx.x;
  const int i = thread % tile;
  const int row = work.row_at[min(top + i, work.n - 1)];
  const int column = min(left + i, work.n - 1);
#pragma unroll
  for (int done = 0; done < panel_width; done += tile_threads / tile) {
    const int step = done + thread / tile;
    inputs.multipliers[step][i] = work.multiplier(row, step);
    inputs.pivot_rows[step][i] = work.element(work.row_at[work.first + step], column);
  }
}

/// Calls `visit(y, x)` for each element of a thread's patch, in a loop that is unrolled.
template <typename Visit>
__device__ void for_patch(Visit visit) {
#pragma unroll
  for (int i = 0; i < patch * patch; ++i) visit(i / patch, i % patch);
}

/// Applies the panel's steps to a tile of the rows below it. A thread keeps its patch in registers,
/// so each value from shared memory is used for a whole row or column of the patch.
template <typename Real>
__global__ void __launch_bounds__(tile_threads) update_rest(Elimination<Real> work) {
  __shared__ TileInputs<Real> inputs;
  const int top = work.first + panel_width + blockIdx.y * tile;
  const int left = work.first + panel_width + blockIdx.x * tile;
  load_inputs(work, top, left, inputs);

  // A patch's columns are block_side apart, so neighbouring threads access neighbouring elements.
  const auto down = [](int y) -> int { return threadIdx.y * patch + y; };
  const auto across = [](int x) -> int { return x * block_side + threadIdx.x; };
  const auto is_inside = [&](int y, int x) {
    return max(top + down(y), left + across(x)) < work.n;
  };
  int rows[patch];
  for (int y = 0; y < patch; ++y) rows[y] = work.row_at[min(top + down(y), work.n - 1)];
  Real values[patch][patch];
  for_patch([&](int y, int x) {
    values[y][x] = is_inside(y, x) ? work.element(rows[y], left + across(x)) : 0;
  });
  __syncthreads();  // Each thread reads inputs that other threads have loaded.

#pragma unroll 8
  for (int step = 0; step < panel_width; ++step) {
    for_patch([&](int y, int x) {
      values[y][x] -= inputs.multipliers[step][down(y)] * inputs.pivot_rows[step][across(x)];
    });
  }
  for_patch([&](int y, int x) {
    if (is_inside(y, x)) work.element(rows[y], left + across(x)) = values[y][x];
  });
}

}  // namespace

template <typename Real>
void eliminate_blocked(Real* matrix, int n, Scratch<Real> scratch, Real* pivots) {
  const int multiprocessors = course::multiprocessor_count();
  auto* const grid_keys = reinterpret_cast<unsigned*>(scratch.indices + n);
  auto* const block_rows = reinterpret_cast<PanelRow<Real>*>(scratch.reals + panel_width * n);
  CUDA_CHECK(cudaMemsetAsync(grid_keys, 0, n * sizeof(unsigned)));

  Elimination<Real> work{matrix, n, 0, scratch.indices, scratch.reals, grid_keys, block_rows};
  for (; work.first < n; work.first += panel_width) {
    launch_panel(work, pivots, multiprocessors);
    const int rest = n - work.first - panel_width;
    if (rest <= 0) break;
    update_pivot_rows<<<divide_up(rest, columns_per_block), dim3(warp_size, columns_per_block)>>>(
        work);
    CUDA_CHECK(cudaGetLastError());
    const int tiles = divide_up(rest, tile);
    update_rest<<<dim3(tiles, tiles), dim3(block_side, block_side)>>>(work);
    CUDA_CHECK(cudaGetLastError());
  }
}

template void eliminate_blocked(float*, int, Scratch<float>, float*);
template void eliminate_blocked(double*, int, Scratch<double>, double*);

}  // namespace determinant
