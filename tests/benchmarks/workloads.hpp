/// @file
/// The kernels that the simulator's speed is measured on.
#pragma once

namespace workloads {

/// How many values one block of `sum_blocks` adds up.
inline constexpr unsigned sum_block_size = 256;

/// Writes to each cell of `out` the mean of the 3 by 3 cells around it, wrapping at the edges.
void smooth(const float* in, float* out, int side);

/// Writes to `sums[i]` the sum of the `i`th run of `sum_block_size` values, by a shared tree.
void sum_blocks(const float* values, unsigned count, float* sums);

}  // namespace workloads
