// The tuned network. It is still the direct sum, with a term for every pair of voxels.
//
// The plan, which README.md shows in pictures:
//  - A block calculates one tile of 96 x 8 voxels, in one slice.
//  - The four rows at (y +- up, z +- deep) are equally far from row (y, z), so they have the same
//    weights. Add them first, and multiply once. The block adds the two slices while it copies them
//    to shared memory, and a warp adds the two rows while it reads them from there.
//  - The warps take different values of `up`, and add their sums together at the end.
//  - Weights times rows is a matrix product, so tensor cores calculate it where they can.
//
// The limit is the work around the products: calculating the weights, and splitting floats in two.

#include "network.hpp"

#if __CUDA_ARCH__ >= 800
#include "network_tensor_cores.cuh"
#else
#include "network_floats.cuh"
#endif

#include <course/cuda_check.hpp>

namespace reduction {
namespace {

using tile::sums_per_lane, tile::warp_size;

constexpr int warps = 4;
constexpr int blocks_per_multiprocessor = 3;  // More would leave a thread too few registers.
constexpr int ups_per_band = 28;
constexpr int band_height = ups_per_band + tile::height;
static_assert(band_height % warps == 0, "The warps must load equally many rows.");

/// Neighbouring rows, which hold a tile at each of `ups_per_band` heights.
using Band = float[band_height][tile::pitch];

/// Fills `band` with the sum of the slices at `first.z` +- `deep`, from `first.x` and `first.y` on.
/// A voxel counts as 0 if it is outside the volume or not positive.
__device__ void load_band(const Shape& shape, const float* values, int3 first, int deep,
                          Band& band) {
  constexpr int rows = band_height / warps, columns = tile::width / warp_size;
  const bool has_front = first.z - deep >= 0, has_back = deep > 0 && first.z + deep < shape.nz;
  const int between = deep * shape.ny * shape.nx;

  // All the loads come before the first use of a value, so that the thread waits only once.
  float front[rows][columns], back[rows][columns];
#pragma unroll
  for (int row = 0; row < rows; ++row) {
#pragma unroll
    for (int column = 0; column < columns; ++column) {
      const int x = first.x + threadIdx.x + column * warp_size;
      const int y = first.y + threadIdx.y + row * warps;
      const int i = (first.z * shape.ny + y) * shape.nx + x;
      const bool is_inside = x < shape.nx && y >= 0 && y < shape.ny;
      front[row][column] = is_inside && has_front ? values[i - between] : 0;
      back[row][column] = is_inside && has_back ? values[i + between] : 0;
    }
  }
#pragma unroll
  for (int row = 0; row < rows; ++row) {
#pragma unroll
    for (int column = 0; column < columns; ++column) {
      // If one operand is NaN, fmaxf returns the other.
      band[threadIdx.y + row * warps][threadIdx.x + column * warp_size] =
          fmaxf(front[row][column], 0) + fmaxf(back[row][column], 0);
    }
  }
}

/// Adds to `totals` this warp's share of the terms from the slices at `own.z` +- `deep`, in the
/// columns from `x` on. `own` is the first voxel of the block's tile.
__device__ void add_slices(const Shape& shape, const float* values, int3 own, int x, int deep,
                           Band& above, Band& below, float (&totals)[sums_per_lane]) {
  const int ups = max(min(own.y + tile::height, shape.ny), shape.ny - own.y);
  const float depth = deep * (shape.dz / shape.dx);
  for (int first_up = 0; first_up < ups; first_up += ups_per_band) {
    load_band(shape, values, {x, own.y + first_up, own.z}, deep, above);
    load_band(shape, values, {x, own.y - first_up - (ups_per_band - 1), own.z}, deep, below);
    __syncthreads();  // Each warp reads rows that the others have loaded.

    float sums[sums_per_lane] = {};  // Summed separately, so that rounding loses no small terms.
#pragma unroll 1
    for (int i = threadIdx.y; i < min(ups_per_band, ups - first_up); i += warps) {
      const int up = first_up + i;
      const float height = up * (shape.dy / shape.dx);
      const tile::Mirrored other{above[i],
                                 below[ups_per_band - 1 - i],
                                 up == 0 ? 0.0f : 1.0f,
                                 min(tile::width, shape.nx - x),
                                 x - own.x,
                                 height * height + depth * depth};
      tile::add_rows(other, threadIdx.x, sums);
    }
#pragma unroll
    for (int i = 0; i < sums_per_lane; ++i) totals[i] += sums[i];
    __syncthreads();  // The bands are overwritten next.
  }
}

/// Adds the warps' totals together in `space`, and writes the tile's voxels that are in `rows`.
__device__ void write_tile(const Shape& shape, const float* values, int3 own, Rows rows,
                           const float (&totals)[sums_per_lane], Band& space, float* net) {
  static_assert(warps * tile::height <= band_height);
#pragma unroll
  for (int i = 0; i < sums_per_lane; ++i) {
    const tile::Place place = tile::place_of_sum(threadIdx.x, i);
    space[threadIdx.y * tile::height + place.y][place.x] = totals[i];
  }
  __syncthreads();  // A voxel needs the totals of all the warps.

#pragma unroll 1
  for (int y = threadIdx.y; y < min(tile::height, shape.ny - own.y); y += warps) {
    const int row = own.z * shape.ny + own.y + y;
    if (row < rows.first || row >= rows.first + rows.count) continue;
#pragma unroll 1
    for (int x = threadIdx.x; x < min(tile::width, shape.nx - own.x); x += warp_size) {
      float sum = 0;
      for (int warp = 0; warp < warps; ++warp) sum += space[warp * tile::height + y][x];
      const int i = row * shape.nx + own.x + x;
      // The weights have the width of a voxel as their unit.
      net[i] = values[i] > 0 ? values[i] * (sum / (shape.dx * shape.dx)) : 0;
    }
  }
}

/// The grid has a block for each tile of the slices from `first_z` on.
__global__ void __launch_bounds__(warps* warp_size, blocks_per_multiprocessor)
    network_kernel(Shape shape, const float* values, Rows rows, int first_z, float* net) {
  __shared__ __align__(16) Band above, below;

  // An outer slice has the fewest mirrored pairs of slices, and so the most work. Those blocks
  // start first, so that only short ones are left at the end.
  const int slice = blockIdx.z % 2 == 0 ? blockIdx.z / 2 : gridDim.z - 1 - blockIdx.z / 2;
  const int3 own = make_int3(blockIdx.x * tile::width, blockIdx.y * tile::height, first_z + slice);
  const int own_row = own.z * shape.ny + own.y;
  if (own_row + tile::height <= rows.first || own_row >= rows.first + rows.count) return;

  float totals[sums_per_lane] = {};
  for (int deep = max(own.z, shape.nz - 1 - own.z); deep >= 0; --deep) {
    for (int x = 0; x < shape.nx; x += tile::width) {
      add_slices(shape, values, own, x, deep, above, below, totals);
    }
  }
  write_tile(shape, values, own, rows, totals, above, net);
}

}  // namespace

void network_tuned(const Shape& shape, const float* values, Rows rows, float* net) {
  const int first_z = rows.first / shape.ny, last_z = (rows.first + rows.count - 1) / shape.ny;
  const dim3 grid((shape.nx + tile::width - 1) / tile::width,
                  (shape.ny + tile::height - 1) / tile::height, last_z - first_z + 1);
  network_kernel<<<grid, dim3(warp_size, warps)>>>(shape, values, rows, first_z, net);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace reduction
