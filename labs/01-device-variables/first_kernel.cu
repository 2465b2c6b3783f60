// Task 1: a first kernel. Its contract is in device_variables.hpp.
// Check it with: ./course check device-variables first-kernel

#include "device_variables.hpp"

#include <course/cuda_check.hpp>

#include <memory>  // For a std::unique_ptr, if you want one to free your memory.

namespace device_variables {
namespace {

/// Runs on the device, once in every thread of the launch. Each thread writes one value.
__global__ void count_up_kernel(int first, int step, int* values, int count) {
  // TODO: work out this thread's index i. If it is below count, write values[i].
  course::not_started();
}

}  // namespace

void count_up(int first, int step, int* host_values, int count) {
  if (count == 0) return;  // A launch of no blocks is an error.

  // TODO: take these steps, with every CUDA call inside CUDA_CHECK( ).
  // 1. Allocate count ints on the device, with cudaMalloc.
  // 2. Launch count_up_kernel with enough blocks of 256 threads, and ask cudaGetLastError.
  // 3. Copy the values to host_values, with cudaMemcpy.
  // 4. Free the device memory, with cudaFree.
  course::not_started();
}

}  // namespace device_variables
