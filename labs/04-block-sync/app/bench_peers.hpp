/// @file
/// The two supported ways to make a whole grid wait, for the benchmark to compare with.
#pragma once

#include "app/relay.hpp"

namespace block_sync {

/// Returns the relay's kernels with `grid.sync()` for a barrier.
RelayKernels kernels_with_grid_sync();

/// Launches a kernel that does nothing, `rounds` times.
void relaunch(unsigned blocks, unsigned threads, unsigned rounds);

}  // namespace block_sync
