// The tuned stepper. README.md has the diagrams.
//
// The plan. Each warp moves down a strip of the grid, and each lane has four neighbouring cells.
// Every row that the warp loads goes through a pipeline with one stage per step, all in registers.
// A stage can finish a row only after it has seen the row below. So each stage runs one row behind
// the previous stage:
//
//   row y of `from` -> stage 1 -> row y - 1 after 1 step -> stage 2 -> row y - 2 after 2 steps ...
//
// Each step makes one more cell invalid at every edge of the strip, so neighbouring strips overlap.
// The limit is the number of instructions: 22 per cell for the arithmetic, and 1 for shuffles.

#include "tuned/pipeline.hpp"

#include "tuned/ring.cuh"

#include <course/cuda_check.hpp>
#include <course/device_info.hpp>

#include <algorithm>

namespace gray_scott::tuned {
namespace {

constexpr int depth = 8;            // More stages save memory traffic, but widen the overlap.
constexpr int warps_per_block = 4;  // One for each scheduler of an SM.
constexpr int threads_per_block = warps_per_block * warp_size;
constexpr int shared_bytes = warps_per_block * Ring::bytes_per_warp;  // 64 KB, as much as a T4 has.
constexpr int halo_lanes = depth / cells_per_lane;
constexpr int middle_lanes = warp_size - 2 * halo_lanes;
static_assert(depth % cells_per_lane == 0, "the valid columns must start at a lane's first cell");
static_assert(depth + 1 + Ring::ahead <= Ring::size, "the last stage needs its row of the ring");

/// How the warps share the grid. It is cut into bands of rows, and the bands are laid end to end,
/// each with a lane for the border on both sides. Each warp takes the next part of that long line,
/// so no lanes are left idle at the end of a band.
struct Bands {
  int height;
  int lanes;  ///< The number of lanes across one band.
};

/// A lane's share of all the stages. The grid is *ragged* if its last column is not a lane's last.
template <bool is_ragged>
class Pipeline {
 public:
  /// Prepares for the rows from `first_row` to `last_row`, which get the numbers from 0 upwards.
  __device__ Pipeline(const Grid& grid, Fields from, int first_row, int last_row, int column)
      : ring_(grid, from, first_row, last_row, column),
        next_(ring_.take(0)),
        first_row_(first_row) {
    for (int i = 0; i < cells_per_lane; ++i) {
      cells_in_column_[i] = column >= 0 && column + i < grid.columns ? grid.rows : 0;
    }
    for (int& place : border_places_) place = -1;
  }

  /// Sends row `number` through the first `stages` stages, and returns what the last of them gives.
  __device__ Cells feed(int number, int stages, const Weights& weights) {
#pragma unroll
    for (int age = depth; age > 0; --age) border_places_[age] = border_places_[age - 1];
    border_places_[0] = is_cell(number, 0) ? -1 : Ring::place_of(number);

    Row row = next_;
    Cells result;
#pragma unroll
    for (int i = 0; i < depth; ++i) {
      result = stages_[i].finish(row, weights);
      restore_border(result, number, i + 1);
      stages_[i].absorb(row, weights);
      row = Row(result);
      if (i == 0) next_ = Row(ring_.take(number + 1));  // The other stages hide its latency.
      if (i + 1 == stages) break;
    }
    return result;
  }

 private:
  /// Returns whether a step changes the lane's value `i` of row `number`.
  __device__ bool is_cell(int number, int i) const {
    return unsigned(first_row_ + number) < cells_in_column_[i];  // A negative row wraps around.
  }

  /// Puts the loaded values back wherever row `number - age` has no cell. So the border keeps its
  /// values, and nothing from beyond it, not even a NaN, can reach a cell.
  __device__ void restore_border(Cells& cells, int number, int age) const {
    if constexpr (is_ragged) {
      const Cells loaded = Ring::at(Ring::place_of(number - age));
#pragma unroll
      for (int i = 0; i < cells_per_lane; ++i) {
        cells.u.at[i] = is_cell(number - age, i) ? cells.u.at[i] : loaded.u.at[i];
        cells.v.at[i] = is_cell(number - age, i) ? cells.v.at[i] : loaded.v.at[i];
      }
    } else if (border_places_[age] >= 0) {  // The lane has four cells or none, which is cheaper.
      cells = Ring::at(border_places_[age]);
    }
  }

  Ring ring_;
  Row next_;
  Stage stages_[depth];
  int first_row_;
  unsigned cells_in_column_[cells_per_lane];
  /// For each recent row, newest first: its place in the ring, or -1 if the lane has cells there.
  int border_places_[depth + 1];
};

/// With `is_full`, the compiler knows that all the stages work, and needs no branch between them.
template <bool is_ragged, bool is_full>
__global__ void __launch_bounds__(threads_per_block)
    pipeline_kernel(Grid grid, Bands bands, Fields from, Fields to, int asked, Weights weights) {
  const int steps = is_full ? depth : asked;
  const int warp = blockIdx.x * warps_per_block + threadIdx.y, lane = threadIdx.x;
  // The line of bands begins with a lane for the border, which belongs in the first warp's halo.
  const int in_line = max(warp * middle_lanes + lane - halo_lanes + 1, 0);
  const int top = in_line / bands.lanes * bands.height;
  const int column = (in_line % bands.lanes - 1) * cells_per_lane;
  const bool is_middle = lane >= halo_lanes && lane < warp_size - halo_lanes;
  const int rows_to_store = is_middle && column >= 0 && column < grid.columns ? grid.rows - top : 0;

#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();  // The previous launch's results may not be visible yet.
#endif
  Pipeline<is_ragged> pipeline(grid, from, top - steps, top + bands.height + steps - 1, column);

  // Fill the pipeline. A stage has nothing to pass on until it has seen two rows.
#pragma unroll 1
  for (int number = 0; number < 2 * steps; ++number) pipeline.feed(number, number / 2 + 1, weights);

  // A ragged lane also stores the border's own value, and some padding. The contract allows both.
  std::size_t i = grid.index(top, column);
#pragma unroll 1  // A longer loop is slower, because the warp then waits for its instructions.
  for (int done = 0; done < bands.height; ++done, i += grid.pitch()) {
    const Cells cells = pipeline.feed(2 * steps + done, steps, weights);
    if (done >= rows_to_store) continue;
    *reinterpret_cast<Values*>(to.u + i) = cells.u;
    *reinterpret_cast<Values*>(to.v + i) = cells.v;
  }
}

int divide_up(int count, int size) { return (count + size - 1) / size; }

/// Tall bands waste less time on filling the pipeline. So there are only enough of them to give
/// one warp to each of the four schedulers of every SM, or two warps if the bands are still tall.
Bands bands_of(const Grid& grid) {
  const int lanes = grid.columns / cells_per_lane + 2;
  const int all_lanes = warps_per_block * course::multiprocessor_count() * middle_lanes;
  const auto height_with = [&](int warps) {
    return divide_up(grid.rows, std::max(1, warps * all_lanes / lanes));
  };
  return {height_with(2) >= 8 * depth ? height_with(2) : std::max(height_with(1), depth), lanes};
}

}  // namespace
}  // namespace gray_scott::tuned

namespace gray_scott {

int max_tuned_steps() { return tuned::depth; }

void step_many_tuned(const Model& model, const Grid& grid, Fields from, Fields to, int steps,
                     cudaStream_t stream) {
  using namespace tuned;
  const auto kernel = steps < depth                        ? pipeline_kernel<true, false>
                      : grid.columns % cells_per_lane != 0 ? pipeline_kernel<true, true>
                                                           : pipeline_kernel<false, true>;
  const Bands bands = bands_of(grid);
  const int lanes = divide_up(grid.rows, bands.height) * bands.lanes;

  cudaFuncAttributes compiled{};
  CUDA_CHECK(cudaFuncGetAttributes(&compiled, kernel));
  if (compiled.maxDynamicSharedSizeBytes < shared_bytes) {
    CUDA_CHECK(
        cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes));
  }
  cudaLaunchAttribute starts_early{};
  starts_early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  starts_early.val.programmaticStreamSerializationAllowed = 1;

  cudaLaunchConfig_t launch{};
  launch.gridDim = divide_up(lanes, warps_per_block * middle_lanes);
  launch.blockDim = dim3(warp_size, warps_per_block);
  launch.dynamicSmemBytes = shared_bytes;
  launch.stream = stream;
  launch.attrs = &starts_early;
  launch.numAttrs = compiled.ptxVersion >= 90 ? 1 : 0;  // Older code would not wait by itself.
  CUDA_CHECK(cudaLaunchKernelEx(&launch, kernel, grid, bands, from, to, steps, fold(model)));
}

}  // namespace gray_scott
