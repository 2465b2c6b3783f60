// The steps of one panel, with each row in the registers of one thread.
//
// The plan. A step is a chain of short delays: find the largest key, pass its row to every thread,
// divide, and update. So the kernel keeps that chain short. It never leaves the chip, it calculates
// every reciprocal in advance, and it starts the next search before it updates the other columns.

#include "determinant.hpp"
#include "tuned/exchange.cuh"
#include "tuned/launch.cuh"

#include <course/device_info.hpp>

#include <algorithm>

namespace determinant::tuned {
namespace {

constexpr int max_threads = max_rows_a_multiprocessor;
constexpr int min_threads = 4 * warp_size;  // One warp for each of an SM's schedulers.
constexpr int rows_worth_a_cluster = 256;
static_assert(max_threads <= index_count);

// A thread that loaded its own row would not be coalesced with its neighbours. So a warp moves its
// 32 rows in slices of 8 columns, with 8 lanes per row, and rearranges them in shared memory.
constexpr int slice_width = 8;
constexpr int rows_at_once = warp_size / slice_width;

template <typename Real>
using Slice = Real[warp_size][slice_width + 1];  // The padding avoids bank conflicts.

/// Loads the panel's part of this thread's `row`. Past an edge, it repeats the last row or column.
template <typename Real>
__device__ void load_row(const Matrix<Real>& matrix, int row, int first, Slice<Real>& slice,
                         Real (&values)[panel_width]) {
  const int lane = threadIdx.x % warp_size, y = lane / slice_width, x = lane % slice_width;
#pragma unroll
  for (int j = 0; j < panel_width; ++j) {
    const int i = j % slice_width, last = matrix.n - 1;
    const int other_row = __shfl_sync(all_lanes, min(row, last), i * rows_at_once + y);
    values[j] = matrix.elements[other_row * matrix.n + min(first + j - i + x, last)];
  }
#pragma unroll
  for (int left = 0; left < panel_width; left += slice_width) {
#pragma unroll
    for (int i = 0; i < slice_width; ++i) slice[i * rows_at_once + y][x] = values[left + i];
    __syncwarp();  // Each lane reads what other lanes have loaded.
#pragma unroll
    for (int i = 0; i < slice_width; ++i) values[left + i] = slice[lane][i];
    __syncwarp();  // The next slice overwrites this one.
  }
}

/// Does the reverse of load_row(), for a panel that has all its 32 columns.
template <typename Real>
__device__ void store_row(const Matrix<Real>& matrix, int row, int first, Slice<Real>& slice,
                          const Real (&values)[panel_width]) {
  const int lane = threadIdx.x % warp_size, y = lane / slice_width, x = lane % slice_width;
  int other_rows[slice_width];
#pragma unroll
  for (int i = 0; i < slice_width; ++i) {
    other_rows[i] = __shfl_sync(all_lanes, row, i * rows_at_once + y);
  }
#pragma unroll
  for (int left = 0; left < panel_width; left += slice_width) {
#pragma unroll
    for (int i = 0; i < slice_width; ++i) slice[lane][i] = values[left + i];
    __syncwarp();  // Each lane stores values of other lanes.
#pragma unroll
    for (int i = 0; i < slice_width; ++i) {
      const Real value = slice[i * rows_at_once + y][x];
      if (other_rows[i] < matrix.n) {
        matrix.elements[other_rows[i] * matrix.n + first + left + x] = value;
      }
    }
    __syncwarp();  // The next slice overwrites this one.
  }
}

/// Returns 1 / x, unless x is near an end of the range of a double. It has no branch, so the
/// compiler can mix it with other work.
__device__ double reciprocal_of(double x) {
  double guess;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(guess) : "d"(x));
  const double error = fma(-x, guess, 1.0);
  return fma(guess, fma(error, error, error), guess);
}

__device__ float reciprocal_of(float x) { return 1 / x; }

/// Returns `value / pivot.values[0]`, or 0 for a pivot of 0.
template <typename Real>
__device__ Real divide(Real value, const Candidate<Real>& pivot) {
  constexpr Real large = sizeof(Real) == sizeof(double) ? 1e290 : 1e30;
  const Real divisor = pivot.values[0], reciprocal = pivot.reciprocal;
  const Real guess = value * reciprocal;
  // This correction makes x / x exactly 1, so that two equal rows give a pivot of exactly 0.
  Real quotient = fma(fma(-guess, divisor, value), reciprocal, guess);
  if (fabs(divisor) < 1 / large || fabs(divisor) > large) {
    quotient = divisor == 0 ? 0 : value / divisor;
  }
  return quotient;
}

/// Finds the panel's pivots and weights, with one thread per remaining row.
template <typename Real, typename Exchange>
__global__ void __launch_bounds__(max_threads)
    panel_kernel(Matrix<Real> matrix, int first, Real* pivots, int* mail) {
  __shared__ Exchange exchange;
  __shared__ Candidate<Real> best_of_block;
  __shared__ unsigned warp_keys[max_threads / warp_size];
  __shared__ Real signed_pivots[panel_width];
  __shared__ Slice<Real> slices[max_threads / warp_size];
  const int lane = threadIdx.x % warp_size, warp = threadIdx.x / warp_size;
  const int width = min(panel_width, matrix.n - first);
  exchange.start();
  wait_for_previous_kernel();

  Candidate<Real> mine;
  mine.position = first + blockIdx.x * blockDim.x + threadIdx.x;
  const bool has_row = mine.position < matrix.n;
  const int row = has_row && first > 0 ? matrix.row_at[mine.position] : mine.position;
  load_row(matrix, row, first, slices[warp], mine.values);

  // A row takes part in the search for step k if it exists, and is not an earlier pivot row.
  const auto start_search = [&](int k) {
    const unsigned score = has_row && mine.position >= k ? score_of(mine.values[0]) : 0;
    mine.key = score + blockIdx.x;
    mine.reciprocal = reciprocal_of(mine.values[0]);
    return largest_in_warp(score + threadIdx.x);
  };
  unsigned warp_key = start_search(first);

#pragma unroll 1
  for (int step = 0; step < width; ++step) {
    if (lane == 0) warp_keys[warp] = warp_key;
    __syncthreads();  // All the keys are written, and no thread still reads `best_of_block`.
    const unsigned key = largest_in_warp(warp_keys[min(lane, blockDim.x / warp_size - 1)]);
    if (key % index_count == threadIdx.x) best_of_block = mine;
    __syncthreads();  // Every warp reads `best_of_block` next.
    const Candidate<Real>& pivot = exchange.best_of_all(best_of_block, step, mail);

    const int k = first + step, other = pivot.position;
    if (threadIdx.x == 0) signed_pivots[step] = other == k ? pivot.values[0] : -pivot.values[0];
    mine.position = mine.position == other ? k : mine.position == k ? other : mine.position;

    // The values move down by one place, so every index is a constant and they stay in registers.
    // The new weight takes the free place at the end, and later steps update it like the others.
    const Real weight = divide(-mine.values[0], pivot);
    mine.values[0] = fma(weight, pivot.values[1], mine.values[1]);
    warp_key = start_search(k + 1);
#pragma unroll
    for (int j = 2; j < panel_width; ++j) {
      mine.values[j - 1] = fma(weight, pivot.values[j], mine.values[j]);
    }
    mine.values[panel_width - 1] = weight;
  }

  // If the update started earlier, its waiting blocks would keep the other stream off the SMs.
  let_next_kernel_start();
  __syncwarp();  // The lanes read the pivots that thread 0 has recorded.
  if (blockIdx.x == 0 && threadIdx.x < width) pivots[first + lane] = signed_pivots[lane];
  if (first + width == matrix.n) return;
  if (has_row) matrix.row_at[mine.position] = row;
  store_row(matrix, row, first, slices[warp], mine.values);
}

}  // namespace

template <typename Real>
Queue default_queue() {
  Queue queue{nullptr, course::multiprocessor_count(), 0, false};
  // Ask about the kernel and not the GPU, because a new GPU can run code that was made for 7.5.
  const auto kernel = panel_kernel<Real, ClusterExchange<Real>>;
  cudaFuncAttributes attributes;
  CUDA_CHECK(cudaFuncGetAttributes(&attributes, kernel));
  if (attributes.ptxVersion < 90 || CUDART_VERSION < 12010) return queue;

  // Only clusters of up to 8 blocks are guaranteed. An H100 allows 16.
  CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
  cudaLaunchConfig_t largest{};
  largest.gridDim = max_cluster_blocks;
  largest.blockDim = max_threads;
  CUDA_CHECK(cudaOccupancyMaxPotentialClusterSize(&queue.cluster_blocks, kernel, &largest));
  queue.cluster_blocks = std::min(queue.cluster_blocks, max_cluster_blocks);
  queue.can_start_early = true;
  return queue;
}

template <typename Real>
void factor_panel(Matrix<Real> matrix, int first, Real* pivots, int* mail, const Queue& queue) {
  const int rows = matrix.n - first;
  const auto spread_over = [&](int blocks) {
    const int threads = std::max(min_threads, divide_up(rows, blocks * warp_size) * warp_size);
    return Launch(divide_up(rows, threads), threads, queue);
  };

  // A step's update is quicker in small blocks, but an exchange between blocks takes time too.
  if (rows <= (queue.cluster_blocks > 0 ? rows_worth_a_cluster : max_threads)) {
    spread_over(1)(panel_kernel<Real, NoExchange<Real>>, matrix, first, pivots, mail);
  } else if (rows <= queue.cluster_blocks * max_threads) {
    Launch launch = spread_over(queue.cluster_blocks);
    launch.make_one_cluster();
    launch(panel_kernel<Real, ClusterExchange<Real>>, matrix, first, pivots, mail);
  } else {
    Launch launch = spread_over(queue.multiprocessors);
    launch.make_cooperative();
    launch(panel_kernel<Real, GridExchange<Real>>, matrix, first, pivots, mail);
  }
}

template Queue default_queue<float>();
template Queue default_queue<double>();
template void factor_panel(Matrix<float>, int, float*, int*, const Queue&);
template void factor_panel(Matrix<double>, int, double*, int*, const Queue&);

}  // namespace determinant::tuned
