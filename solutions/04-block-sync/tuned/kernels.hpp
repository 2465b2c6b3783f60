/// @file
/// The experiment of task 3, with the tuned barrier.
#pragma once

#include "app/relay.hpp"

namespace block_sync {

/// Returns the relay's kernels with grid_barrier_tuned() in them.
RelayKernels kernels_with_tuned_barrier();

}  // namespace block_sync
