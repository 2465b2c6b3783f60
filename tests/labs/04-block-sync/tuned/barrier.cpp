// Puts the tuned barrier in place of the task's, so that the task's tests run it.

#include "app/barrier_kernel.hpp"
#include "tuned/kernels.hpp"

block_sync::RelayKernels block_sync::kernels_with_barrier() { return kernels_with_tuned_barrier(); }
