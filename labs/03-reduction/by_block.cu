// Task 5: the network, with one block a voxel. Its contract is in reduction.hpp.
// Check it with: ./course check reduction by-block

#include "block_sum.cuh"
#include "reduction.hpp"

#include <course/cuda_check.hpp>

#include <algorithm>

namespace reduction {
namespace {

// TODO: declare a Shape in __constant__ memory.
// Then write a kernel in which a block works out one voxel.

}  // namespace

void network_by_block(const Shape& shape, const float* values, Rows rows, float* net) {
  // TODO: ask the device how large a block may be, and copy the shape to it.
  // Then launch a block for each voxel of the rows, and check the launch.
  course::not_started();
}

}  // namespace reduction
