/// @file
/// Lab 03, reduction: what a volume is, and the contract of every task.
#pragma once

#include <course/not_started.hpp>

#include <cstddef>

/// Lab 03: adding up many values, and the network of a brain scan.
///
/// Every pointer is to device memory, and no input is changed. A host function puts its work in the
/// default stream, need not wait for it, copies nothing to the host, and throws course::CudaError
/// if a launch or a copy fails. CUB, Thrust and cooperative groups' `reduce` would do the adding up
/// for you, so using one of them fails a task.
namespace reduction {

/// Task 1, in block_sum.cuh: adds up `value` over the block, by a tree in shared memory.
///
/// The block is one-dimensional, with from 1 to 1024 threads, and every one of them calls this.
/// They may call it again at once, so no thread may still be reading shared memory when another
/// starts the next call. It uses no shuffles and no atomics.
///
/// @return The sum in thread 0, and anything in the others. Every thread may use what it gets, so a
///   read that only gives the others their result must not race either.
__device__ inline float block_sum(float value);

/// How many floats of scratch space a sum is given.
inline constexpr unsigned max_parts = 1024;

/// Task 2, in tree.cu: adds up `count` floats, with many blocks that each call block_sum().
///
/// @param values The floats.
/// @param count 0 or more; it may be too large for an `int`.
/// @param block_size The threads of each block, from 1 to 1024. A last, lone block may differ.
/// @param parts Scratch space for #max_parts floats, which holds nothing yet.
/// @param sum Room for the result, which holds nothing yet.
void sum_by_tree(const float* values, std::size_t count, unsigned block_size, float* parts,
                 float* sum);

/// Task 3, in shuffles.cu: does what sum_by_tree() does, with loads of 16 bytes and warp shuffles.
///
/// The size of a block is yours to choose. `values` may point at any float of an array, so it need
/// not be a multiple of 16.
void sum_by_shuffles(const float* values, std::size_t count, float* parts, float* sum);

/// The most voxels along one side of a volume.
inline constexpr int max_side = 32767;

/// The most voxels in a volume, which is 512 cubed.
inline constexpr int max_voxels = 1 << 27;

/// The size of a volume and of its voxels. Voxel (x, y, z) has the index `(z * ny + y) * nx + x`,
/// and its centre is at `(x * dx, y * dy, z * dz)`.
struct Shape {
  int nx;    ///< Voxels in a row.
  int ny;    ///< Rows in a slice.
  int nz;    ///< Slices.
  float dx;  ///< The width of a voxel, above 0.
  float dy;  ///< Its height.
  float dz;  ///< Its depth.
};

/// Returns how many rows `shape` has in all.
__host__ __device__ inline int row_count(const Shape& shape) { return shape.ny * shape.nz; }

/// Returns how many voxels `shape` has.
__host__ __device__ inline int voxel_count(const Shape& shape) {
  return shape.nx * row_count(shape);
}

/// Some rows of a volume. Row `z * ny + y` holds the voxels with that y and z, so these rows hold
/// the `count * nx` voxels from index `first * nx` on.
struct Rows {
  int first;  ///< The first of them.
  int count;  ///< How many there are, at least 1.
};

/// Task 4, in by_thread.cu: works out some rows of a volume's network, with one thread a voxel.
///
/// For a voxel i with `values[i] > 0`, `net[i]` is the sum of `values[i] * values[j] / d2` over
/// every other voxel j of the *whole* volume that has `values[j] > 0`. There d2 is the square of
/// the distance between the two centres. For any other voxel, NaN included, `net[i]` is 0.
///
/// @param shape The volume's.
/// @param values A float for each voxel of the volume.
/// @param rows Which voxels to work out. A long job comes a few rows at a time, to show progress.
/// @param net A float for each voxel of the volume. Those of `rows` are written, and no others.
void network_by_thread(const Shape& shape, const float* values, Rows rows, float* net);

/// Task 5, in by_block.cu: does what network_by_thread() does, with one block a voxel.
///
/// A block has as many threads as `cudaGetDeviceProperties` allows, or fewer if the volume has
/// fewer voxels than that. The tests change the device between calls, so ask every time. The kernel
/// reads the shape from `__constant__` memory, and adds up with block_sum(). It does not divide
/// integers for every pair; the handout gives the limit.
void network_by_block(const Shape& shape, const float* values, Rows rows, float* net);

/// Task 6, the challenge, in fast.cu: does what network_by_thread() does, in fewer instructions.
///
/// The handout gives the budget.
void network_fast(const Shape& shape, const float* values, Rows rows, float* net);

/// Any function with the contract of network_by_thread().
using Network = void (*)(const Shape& shape, const float* values, Rows rows, float* net);

/// Any function with the contract of sum_by_shuffles().
using Sum = void (*)(const float* values, std::size_t count, float* parts, float* sum);

}  // namespace reduction
