// Puts the tuned barrier into the relay's kernels, as app/barrier_kernel.cu does for task 3.

#include "tuned/kernels.hpp"

#include "app/relay.cuh"
#include "tuned/barrier.cuh"

namespace block_sync {

RelayKernels kernels_with_tuned_barrier() { return relay_kernels<grid_barrier_tuned>(); }

}  // namespace block_sync
