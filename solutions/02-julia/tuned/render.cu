// The tuned picture. Every pixel has the colour that render_fast.cu gives it.
//
// The plan, which README.md shows in pictures:
//  - All the low counts are white, so a point that escapes early needs no exact count.
//  - A warp keeps a list of its points that are still inside, and takes 32 of them at a time. So a
//    lane does not wait for a neighbour with a longer orbit.
//  - z and -z have the same square, and so the same orbit after their first step. If the centre of
//    the view is 0, calculate the lower half, and store each colour in two pixels.
//
// The limit is the rate at which the multiprocessors issue instructions.

#include "render.hpp"

#include "colour.cuh"
#include "orbit.cuh"

#include <course/cuda_check.hpp>

namespace julia {
namespace {

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;
constexpr int warps = 2;  // They are side by side, and share nothing.
constexpr int block_width = warps * warp_size;
constexpr int tile_height = 8;  // A warp draws one tile, in which each lane has a column.
constexpr int first_steps = 6;  // Most white points have escaped after these.
constexpr int round_steps = 32;

/// A tile's points in shared memory. Point `row * warp_size + lane` belongs to that pixel.
struct Tile {
  float2 z[tile_height * warp_size];    // Where the point was when it was last seen inside.
  int counts[tile_height * warp_size];  // How many steps it had taken then.
  unsigned short survivors[tile_height * warp_size];  // The points that need more steps.
};

/// The pixels that one lane stores: column `x`, and in a symmetric picture the opposite column too.
template <bool IsSymmetric>
struct Column {
  __device__ void store(int y, Rgba pixel) const {
    if (x < width && (!IsSymmetric || y < height)) image[y * width + x] = pixel;
    // The middle row is its own opposite, so the line above stores all of it.
    if (IsSymmetric && x > 0 && x <= width && 2 * y > height) {
      image[(height - y) * width + (width - x)] = pixel;
    }
  }

  Rgba* image;
  int width, height, x;
};

/// Appends `point` to the `length` survivors in each lane where it `survives`, and returns the new
/// length. A lane's place is the number of lower lanes that append.
__device__ int append(Tile& tile, int length, int point, bool survives) {
  const unsigned votes = __ballot_sync(all_lanes, survives);
  const unsigned lower_lanes = (1U << threadIdx.x) - 1;
  if (survives) tile.survivors[length + __popc(votes & lower_lanes)] = point;
  return length + __popc(votes);
}

/// Takes one round of steps for each of the `length` survivors, which have taken `count` steps.
/// Keeps those that are still inside in the list, and returns their number.
__device__ int take_round(Tile& tile, int length, int count, Constant c) {
  int kept = 0;
#pragma unroll 1
  for (int first = 0; first < length; first += warp_size) {
    const int place = first + threadIdx.x;
    const int point = tile.survivors[min(place, length - 1)];  // Spare lanes repeat the last one.
    const Complex z = advance<round_steps>({tile.z[point].x, tile.z[point].y}, c);
    const bool survives = place < length && is_inside(z);
    __syncwarp();  // The lines below overwrite what other lanes have just read.
    if (survives) {
      tile.z[point] = {z.re, z.im};
      tile.counts[point] = count + round_steps;
    }
    kept = append(tile, kept, point, survives);
  }
  return kept;
}

/// Takes the steps that are white for every point, and returns a bit for each lane that is still
/// inside. It stops early if all the warp's points have escaped.
__device__ unsigned take_white_steps(Complex& z, Constant c) {
  z = advance<first_steps>(z, c);
  if (!__any_sync(all_lanes, is_inside(z))) return 0;
  z = advance<last_white_count - first_steps>(z, c);
  return __ballot_sync(all_lanes, is_inside(z));
}

/// Returns the colour of a point that escapes, or reaches the limit, in less than one round.
__device__ Rgba final_colour(const Tile& tile, int point, Constant c, int limit) {
  const int count = tile.counts[point];
  const int more = steps_inside<round_steps>({tile.z[point].x, tile.z[point].y}, c);
  return colour(count + min(more, limit - count));
}

/// The points to calculate: `columns` columns of the rows from `first_y` to before `end_y`.
struct Region {
  int columns, first_y, end_y;
};

/// `size` is `pixel_size(view)`. A lane past the last column calculates too, but stores nothing.
template <bool IsSymmetric>
__global__ void __launch_bounds__(block_width)
    render_kernel(View view, Constant c, float size, Region region, Rgba* image) {
  __shared__ Tile tiles[warps];
  Tile& tile = tiles[threadIdx.y];
  const int x = blockIdx.x * block_width + threadIdx.y * warp_size + threadIdx.x;
  const int top = region.first_y + blockIdx.y * tile_height;
  const Column<IsSymmetric> column{image, view.width, view.height, x};

  // Store the rows that are all white, and list the survivors of the others.
  unsigned coloured_rows = 0;  // One bit for each row.
  int length = 0;
#pragma unroll 1
  for (int row = 0; row < min(tile_height, region.end_y - top); ++row) {
    Complex z = start_point(view, x, top + row, size);
    if (take_white_steps(z, c) == 0) {
      column.store(top + row, {255, 255, 255, 255});
      continue;
    }
    const int point = row * warp_size + threadIdx.x;
    tile.z[point] = {z.re, z.im};
    tile.counts[point] = last_white_count;
    length = append(tile, length, point, is_inside(z));
    coloured_rows |= 1U << row;
  }

  const int last_start = view.iterations - round_steps;
  for (int count = last_white_count; count <= last_start && length > 0; count += round_steps) {
    __syncwarp();  // A lane reads points that other lanes have written.
    length = take_round(tile, length, count, c);
  }
  __syncwarp();  // Each lane now reads its own column, which other lanes have advanced.

  for (; coloured_rows != 0; coloured_rows &= coloured_rows - 1) {  // That clears the lowest bit.
    const int row = __ffs(coloured_rows) - 1;
    column.store(top + row, final_colour(tile, row * warp_size + threadIdx.x, c, view.iterations));
  }
}

template <bool IsSymmetric>
void launch(const View& view, Region region, Rgba* image) {
  const dim3 grid((region.columns + block_width - 1) / block_width,
                  (region.end_y - region.first_y + tile_height - 1) / tile_height);
  const dim3 block(warp_size, warps);
  const Constant c{view.c.re, view.c.im, view.c.im / 2};
  render_kernel<IsSymmetric><<<grid, block>>>(view, c, pixel_size(view), region, image);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace

void render_tuned(const View& view, Rgba* device_image) {
  if (view.centre.re == 0 && view.centre.im == 0) {
    // The pixel opposite (x, y) is (width - x, height - y). So row 0 and column 0 need one more row
    // and one more column of points, just outside the picture. The lower half starts at
    // the centre, so the blocks with the longest orbits are not left for the end.
    launch<true>(view, {view.width + 1, (view.height + 1) / 2, view.height + 1}, device_image);
  } else {
    launch<false>(view, {view.width, 0, view.height}, device_image);
  }
}

}  // namespace julia
