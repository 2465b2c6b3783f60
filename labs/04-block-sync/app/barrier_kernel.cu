#include "app/barrier_kernel.hpp"

#include "app/relay.cuh"
#include "barrier.cuh"

namespace block_sync {

RelayKernels kernels_with_barrier() { return relay_kernels<grid_barrier>(); }

}  // namespace block_sync
