// Task 5, the challenge: blocked elimination. Its contract is in determinant.hpp.
// Check it with: ./course check determinant blocked

#include "determinant.hpp"

#include <course/cuda_check.hpp>
#include <course/device_info.hpp>

// BEGIN SOLUTION: include any other headers that you need.
#include <algorithm>
// END SOLUTION

namespace determinant {
namespace {

// BEGIN SOLUTION: write kernels that eliminate a panel, and then update the rest of the matrix.
// The plan: take 16 columns at a time, and use one launch for each of the handout's three stages.
//
//   1. factor_panel does the panel's steps in the panel's own columns. It stores each multiplier in
//      place of the element that the step would make 0.
//   2. update_pivot_rows applies those steps to the rest of the 16 pivot rows.
//   3. update_rest applies them to all the other elements, in one pass.
//
// The limit is stage 1. Its one block uses only one SM, and the other SMs are idle meanwhile.
constexpr int panel_width = 16;
constexpr int panel_threads = 512;
constexpr int tile_side = 32;
constexpr int tile_thread_rows = 8;  // A block of 32 by 8 threads updates one tile.

int divide_up(int count, int size) { return (count + size - 1) / size; }

/// The matrix, and the columns from `first` to `end - 1` that are its current panel.
template <typename Real>
struct Panel {
  Real* matrix;
  int n, first, end;

  __device__ Real& at(int row, int column) const { return matrix[row * n + column]; }
};

/// An element of column k, with its row, as in task 1.
template <typename Real>
struct Candidate {
  Real value;
  int row;
};

template <typename Real>
__device__ Candidate<Real> better(Candidate<Real> one, Candidate<Real> other) {
  return fabs(other.value) > fabs(one.value) ? other : one;
}

/// Searches column k with a tree reduction. Every thread of the block gets the result.
template <typename Real>
__device__ Candidate<Real> find_pivot(const Panel<Real>& panel, int k) {
  __shared__ Candidate<Real> best[panel_threads];
  Candidate<Real> mine{panel.at(k, k), k};
  for (int row = k + threadIdx.x; row < panel.n; row += panel_threads) {
    mine = better(mine, {panel.at(row, k), row});
  }
  best[threadIdx.x] = mine;
  for (int half = panel_threads / 2; half > 0; half /= 2) {
    __syncthreads();  // This iteration reads what other threads wrote in the previous one.
    if (threadIdx.x < half) best[threadIdx.x] = better(best[threadIdx.x], best[threadIdx.x + half]);
  }
  __syncthreads();  // Every thread reads best[0] next, and the swap then overwrites column k.
  return best[0];
}

/// Swaps two rows, from the panel's first column to the matrix's last. So a row takes along its
/// multipliers, and also the elements to which stages 2 and 3 will apply them.
template <typename Real>
__device__ void swap_rows(const Panel<Real>& panel, int upper, int lower) {
  for (int column = panel.first + threadIdx.x; column < panel.n; column += panel_threads) {
    const Real value = panel.at(upper, column);
    panel.at(upper, column) = panel.at(lower, column);
    panel.at(lower, column) = value;
  }
}

/// Replaces each element below the pivot with its row's multiplier.
template <typename Real>
__device__ void store_multipliers(const Panel<Real>& panel, int k, Real pivot) {
  if (pivot == 0) return;  // Then the whole column is 0, and so are the multipliers.
  for (int row = k + 1 + threadIdx.x; row < panel.n; row += panel_threads) {
    panel.at(row, k) /= pivot;
  }
}

/// Does the update of step k, in the panel's columns only. Each row gets 16 neighbouring threads,
/// so the accesses are coalesced.
template <typename Real>
__device__ void update_panel(const Panel<Real>& panel, int k) {
  const int column = panel.first + threadIdx.x % panel_width;
  if (column <= k || column >= panel.end) return;
  const Real above = panel.at(k, column);
  constexpr int rows_at_once = panel_threads / panel_width;
  for (int row = k + 1 + threadIdx.x / panel_width; row < panel.n; row += rows_at_once) {
    panel.at(row, column) -= panel.at(row, k) * above;
  }
}

/// Stage 1. There is only one block, so barriers can separate what were launches in tasks 1 and 2.
template <typename Real>
__global__ void __launch_bounds__(panel_threads) factor_panel(Panel<Real> panel, Real* pivots) {
  for (int k = panel.first; k < panel.end; ++k) {
    const Candidate<Real> pivot = find_pivot(panel, k);
    if (threadIdx.x == 0) pivots[k] = pivot.row == k ? pivot.value : -pivot.value;
    if (pivot.row != k) swap_rows(panel, k, pivot.row);
    __syncthreads();  // The swap has changed an element below the pivot.
    store_multipliers(panel, k, pivot.value);
    __syncthreads();  // Each multiplier is read by all the threads of its row.
    update_panel(panel, k);
    __syncthreads();  // The next search reads the updated column.
  }
}

/// Stage 2. Each pivot row needs the finished rows above it, but the columns are independent. So a
/// thread takes one column, and works down it.
template <typename Real>
__global__ void update_pivot_rows(Panel<Real> panel) {
  const int column = panel.end + blockIdx.x * blockDim.x + threadIdx.x;
  if (column >= panel.n) return;
  Real values[panel_width];  // After unrolling, every index is a constant, so these are registers.
#pragma unroll
  for (int i = 0; i < panel_width; ++i) {
    values[i] = panel.at(panel.first + i, column);
#pragma unroll
    for (int step = 0; step < i; ++step) {
      values[i] -= panel.at(panel.first + i, panel.first + step) * values[step];
    }
  }
#pragma unroll
  for (int i = 1; i < panel_width; ++i) panel.at(panel.first + i, column) = values[i];
}

/// Stage 3. A tile needs 32 * 32 * 16 multiply-adds, but only 32 * 16 multipliers and 16 * 32
/// elements of the pivot rows. The block loads each of those once, and uses it 32 times.
template <typename Real>
__global__ void update_rest(Panel<Real> panel) {
  __shared__ Real multipliers[tile_side][panel_width];
  __shared__ Real pivot_rows[panel_width][tile_side];
  const int top = panel.end + blockIdx.y * tile_side;
  const int height = min(tile_side, panel.n - top);
  const int x = threadIdx.x;
  const int column = panel.end + blockIdx.x * tile_side + x;

  for (int y = threadIdx.y; y < height; y += tile_thread_rows) {
    if (x < panel_width) multipliers[y][x] = panel.at(top + y, panel.first + x);
  }
  for (int step = threadIdx.y; step < panel_width; step += tile_thread_rows) {
    if (column < panel.n) pivot_rows[step][x] = panel.at(panel.first + step, column);
  }
  __syncthreads();  // Each thread reads values that other threads have loaded.

  if (column >= panel.n) return;
  for (int y = threadIdx.y; y < height; y += tile_thread_rows) {
    Real value = panel.at(top + y, column);
    for (int step = 0; step < panel_width; ++step) {
      value -= multipliers[y][step] * pivot_rows[step][x];
    }
    panel.at(top + y, column) = value;
  }
}
// END SOLUTION

}  // namespace

template <typename Real>
void eliminate_blocked(Real* matrix, int n, Scratch<Real> scratch, Real* pivots) {
  // BEGIN SOLUTION: launch your kernels for each panel, and check each launch.
  static_cast<void>(scratch);  // The multipliers fit in the matrix itself.
  for (int first = 0; first < n; first += panel_width) {
    const Panel<Real> panel{matrix, n, first, std::min(first + panel_width, n)};
    factor_panel<<<1, panel_threads>>>(panel, pivots);
    CUDA_CHECK(cudaGetLastError());
    if (panel.end == n) break;  // Only this last panel can have fewer than 16 columns.

    const int tiles = divide_up(n - panel.end, tile_side);
    update_pivot_rows<<<tiles, tile_side>>>(panel);
    CUDA_CHECK(cudaGetLastError());
    update_rest<<<dim3(tiles, tiles), dim3(tile_side, tile_thread_rows)>>>(panel);
    CUDA_CHECK(cudaGetLastError());
  }
  // END SOLUTION
}

template void eliminate_blocked(float*, int, Scratch<float>, float*);
template void eliminate_blocked(double*, int, Scratch<double>, double*);

}  // namespace determinant
