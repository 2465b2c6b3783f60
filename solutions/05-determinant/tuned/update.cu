// Applies many steps to many columns, by adding a matrix product: weights times pivot rows.
//
// The plan. A block keeps a tile of the matrix in its registers, and each of its warps has a square
// patch of that tile. The inputs pass through shared memory in stages of 16 steps. Asynchronous
// copies fill the next stage while the tensor cores work on the current one.

#include "tuned/launch.cuh"
#include "tuned/patch.cuh"

#include <cuda_pipeline_primitives.h>

#include <cstdint>

namespace determinant::tuned {
namespace {

// With only two stages, four blocks fit on an SM. That hides more waiting than a third stage does.
constexpr int stage_count = 2;
constexpr int blocks_per_multiprocessor = 4;

/// The shape of a block's work. Each access to global memory moves `run` neighbouring elements.
template <typename Element, int patch_side, int run_length>
struct Tile {
  using Real = Element;
  static constexpr int patch = patch_side, run = run_length;
  static constexpr int side = 2 * patch, threads = 4 * warp_size;

  struct alignas(run * sizeof(Real)) Run {
    Real values[run];
  };

  /// With 4 elements of padding, the lanes of a warp read from different banks.
  struct Stage {
    Real weights[side][stage_steps + 4];
    Real pivot_rows[stage_steps][side + 4];
  };

  struct alignas(16) Shared {
    Stage stages[stage_count];
    int row_starts[side];  ///< The index in the matrix of each row's first element.
    int pivot_row_starts[strip_width<Real>];
  };
};

/// Starts to copy `height` by `width` elements. `source(y, x)` is the address of one of them.
template <typename Tile, int height, int width, typename Target, typename Source>
__device__ void start_copy(Target& target, Source source) {
  constexpr int threads_per_row = width / Tile::run, rows_at_once = Tile::threads / threads_per_row;
  const int x = threadIdx.x % threads_per_row * Tile::run;
#pragma unroll
  for (int done = 0; done < height; done += rows_at_once) {
    const int y = done + threadIdx.x / threads_per_row;
    __pipeline_memcpy_async(&target[y][x], source(y, x), sizeof(typename Tile::Run));
  }
}

/// Calls `visit(in_patch, in_matrix)` for each run of this lane's part of a patch. Only the patch's
/// first `height` rows and `width` columns are inside the matrix.
template <typename Tile, typename Real, typename Visit>
__device__ void for_each_run(Patch<Real, Tile::patch>& patch, Real* first_column,
                             const int* row_starts, int height, int width, Visit visit) {
  using Run = typename Tile::Run;
  const int y = threadIdx.x % warp_size / 4, x = threadIdx.x % 4 * 2;
#pragma unroll
  for (int i = 0; i < patch.squares; ++i) {
    Real* const row = first_column + (row_starts[8 * i + y] + x);
#pragma unroll
    for (int k = 0; k < 2 * patch.squares; k += Tile::run) {
      const int offset = k / 2 * 8 + k % 2;
      if (8 * i + y >= height || x + offset >= width) continue;
      visit(reinterpret_cast<Run&>(patch.values[i][k / 2][k % 2]),
            reinterpret_cast<Run&>(row[offset]));
    }
  }
}

/// Updates one tile. `columns` counts as if the columns of `steps` were cut out of the matrix.
template <typename Tile, typename Real = typename Tile::Real>
__global__ void __launch_bounds__(Tile::threads, blocks_per_multiprocessor)
    update_kernel(Matrix<Real> matrix, Range steps, Range columns) {
  __shared__ typename Tile::Shared shared;
  const int top = steps.end + blockIdx.y * Tile::side;
  const int left = columns.first + blockIdx.x * Tile::side;
  const auto in_matrix = [&](int column) {
    return column < steps.first ? column : column + steps.size();
  };
  wait_for_previous_kernel();
  let_next_kernel_start();

  // Past an edge, the inputs repeat the last row or column. Those results are not stored.
  if (threadIdx.x < Tile::side) {
    shared.row_starts[threadIdx.x] = matrix.row_at[min(top + threadIdx.x, matrix.n - 1)] * matrix.n;
  }
#pragma unroll
  for (int done = 0; done < strip_width<Real>; done += Tile::threads) {
    const int step = done + threadIdx.x;
    if (step < steps.size()) {
      shared.pivot_row_starts[step] = matrix.row_at[steps.first + step] * matrix.n;
    }
  }
  __syncthreads();  // Every thread needs the starts of several rows.

  const int stages = steps.size() / stage_steps;
  const auto start_stage = [&](int number) {
    auto& stage = shared.stages[number % stage_count];
    const int step = number * stage_steps;
    start_copy<Tile, Tile::side, stage_steps>(stage.weights, [&](int y, int x) {
      return matrix.elements + (shared.row_starts[y] + steps.first + step + x);
    });
    start_copy<Tile, stage_steps, Tile::side>(stage.pivot_rows, [&](int y, int x) {
      const int column = in_matrix(min(left + x, columns.end - Tile::run));
      return matrix.elements + (shared.pivot_row_starts[step + y] + column);
    });
    __pipeline_commit();
  };
  start_stage(0);

  const int warp = threadIdx.x / warp_size;
  const int down = warp / 2 * Tile::patch, across = warp % 2 * Tile::patch;
  Patch<Real, Tile::patch> patch{};
  const auto for_patch = [&](auto visit) {
    for_each_run<Tile>(patch, matrix.elements + in_matrix(left + across), shared.row_starts + down,
                       matrix.n - top - down, columns.end - left - across, visit);
  };
  for_patch([](auto& in_patch, const auto& element) { in_patch = element; });

#pragma unroll 1
  for (int number = 0; number < stages; ++number) {
    __pipeline_wait_prior(0);
    __syncthreads();  // This stage has arrived, and every warp has finished with the previous one.
    if (number + 1 < stages) start_stage(number + 1);
    const auto& stage = shared.stages[number % stage_count];
    add_product(patch, stage.weights, down, stage.pivot_rows, across);
  }
  for_patch([](const auto& in_patch, auto& element) { element = in_patch; });
}

template <typename Tile, typename Real>
void launch_update(Matrix<Real> matrix, Range steps, Range columns, const Queue& queue) {
  const dim3 tiles(divide_up(columns.size(), Tile::side),
                   divide_up(matrix.n - steps.end, Tile::side));
  Launch(tiles, Tile::threads, queue)(update_kernel<Tile>, matrix, steps, columns);
}

constexpr int small_elements_per_multiprocessor = 8192;

/// Chooses the tiles. Large ones load less, but small ones give a small update to more SMs.
template <int run, typename Real>
void launch_with_runs(Matrix<Real> matrix, Range steps, Range columns, const Queue& queue) {
  const int elements = (matrix.n - steps.end) * columns.size();
  if (elements <= small_elements_per_multiprocessor * queue.multiprocessors) {
    launch_update<Tile<Real, 16, run>>(matrix, steps, columns, queue);
  } else {
    launch_update<Tile<Real, 32, run>>(matrix, steps, columns, queue);
  }
}

}  // namespace

template <typename Real>
void apply_steps(Matrix<Real> matrix, Range steps, Range columns, const Queue& queue) {
  // The kernel counts the columns as if those of `steps` were cut out.
  if (columns.first >= steps.end) columns.first -= steps.size();
  columns.end -= steps.size();
  if (columns.size() == 0) return;

  // A copy of two doubles at once needs every row to start at a multiple of 16 bytes.
  if constexpr (sizeof(Real) == sizeof(double)) {
    if (matrix.n % 2 == 0 && reinterpret_cast<std::uintptr_t>(matrix.elements) % 16 == 0) {
      return launch_with_runs<2>(matrix, steps, columns, queue);
    }
  }
  launch_with_runs<1>(matrix, steps, columns, queue);
}

template void apply_steps(Matrix<float>, Range, Range, const Queue&);
template void apply_steps(Matrix<double>, Range, Range, const Queue&);

}  // namespace determinant::tuned
