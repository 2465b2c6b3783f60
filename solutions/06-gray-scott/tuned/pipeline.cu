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
// The limit is the number of instructions: 21 per cell for the arithmetic, and 1 for the shuffles.

#include "tuned/pipeline.hpp"

#include "tuned/ring.cuh"

#include <course/cuda_check.hpp>
#include <course/device_info.hpp>

#include <algorithm>

namespace gray_scott::tuned {
namespace {

constexpr int depth = 8;  // More stages save memory traffic, but widen the overlap.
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

/// A lane's work: four columns of one band.
template <bool is_ragged>
class Pipeline {
 public:
  __device__ Pipeline(Ring::Slot* slots, const Grid& grid, Fields from, int first_row, int last_row,
                      int column)
      : ring_(slots, grid, from, first_row, last_row, column),
        next_(ring_.take(0)),
        first_row_(first_row) {
    for (int i = 0; i < cells_per_lane; ++i) {
      rows_that_move_[i] = column >= 0 && column + i < grid.columns ? grid.rows : 0;
    }
  }

  /// Sends row `number` through the first `stages` stages, and returns what the last of them gives.
  __device__ Cells feed(int number, int stages, const Weights& weights) {
    Row row = next_;
    Cells result;
#pragma unroll
    for (int i = 0; i < depth; ++i) {
      result = stages_[i].finish(row, weights);
      restore_border(result, number - 1 - i);
      const Row passed_on(result);  // Its shuffles are on their way while this stage goes on.
      stages_[i].absorb(row, weights);
      row = passed_on;
      if (i == 0) next_ = Row(ring_.take(number + 1));
      if (i + 1 == stages) break;
    }
    return result;
  }

 private:
  /// The border keeps the values that were loaded, and so nothing from beyond it reaches a cell.
  __device__ void restore_border(Cells& cells, int number) const {
    const unsigned row = first_row_ + number;  // A negative row wraps to a very large number.
    if constexpr (is_ragged) {
      const Cells loaded = ring_[number];
#pragma unroll
      for (int i = 0; i < cells_per_lane; ++i) {
        cells.u.at[i] = row < rows_that_move_[i] ? cells.u.at[i] : loaded.u.at[i];
        cells.v.at[i] = row < rows_that_move_[i] ? cells.v.at[i] : loaded.v.at[i];
      }
    } else if (row >= rows_that_move_[0]) {
      cells = ring_[number];
    }
  }

  Ring ring_;
  Row next_;
  Stage stages_[depth];
  int first_row_;
  unsigned rows_that_move_[cells_per_lane];  ///< It is 0 for a column that has no cells.
};

template <bool is_ragged, bool is_full>
__global__ void __launch_bounds__(warp_size)
    pipeline_kernel(Weights weights, Grid grid, Bands bands, Fields from, Fields to, int asked) {
  const int steps = is_full ? depth : asked;
  const int lane = threadIdx.x;
  const int place = max(int(blockIdx.x) * middle_lanes + lane - halo_lanes + 1, 0);
  const int top = place / bands.lanes * bands.height;
  const int column = (place % bands.lanes - 1) * cells_per_lane;
  const bool stores =
      lane >= halo_lanes && lane < warp_size - halo_lanes && column >= 0 && column < grid.columns;
  const int rows_to_store = stores ? grid.rows - top : 0;

#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();  // This launch may have begun before the previous one ended.
#endif
  __shared__ Ring::Slot slots[Ring::size];
  Pipeline<is_ragged> pipeline(slots, grid, from, top - steps, top + bands.height + steps - 1,
                               column);

  // Fill the pipeline. A stage has nothing to pass on until it has seen two rows.
#pragma unroll 1
  for (int number = 0; number < 2 * steps; ++number) pipeline.feed(number, number / 2 + 1, weights);

  std::size_t i = grid.index(top, column);
#pragma unroll 1  // A longer loop would not fit in the instruction cache.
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
  const int all_lanes = 4 * course::multiprocessor_count() * middle_lanes;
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
  const int warps = divide_up(divide_up(grid.rows, bands.height) * bands.lanes, middle_lanes);

  // Only code for compute capability 9.0 or later waits for the previous launch by itself.
  cudaFuncAttributes compiled{};
  CUDA_CHECK(cudaFuncGetAttributes(&compiled, kernel));
  cudaLaunchAttribute early{cudaLaunchAttributeProgrammaticStreamSerialization};
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t launch{warps, warp_size, 0, stream, &early, compiled.ptxVersion >= 90};
  CUDA_CHECK(cudaLaunchKernelEx(&launch, kernel, fold(model), grid, bands, from, to, steps));
}

}  // namespace gray_scott
