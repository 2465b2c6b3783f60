// Task 1: a first kernel. Its contract is in device_variables.hpp.
// Check it with: ./course check device-variables first-kernel

#include "device_variables.hpp"

#include <course/cuda_check.hpp>

#include <memory>  // For a std::unique_ptr, if you want one to free your memory.

namespace device_variables {
namespace {

/// Runs on the device, once in every thread of the launch. Each thread writes one value.
__global__ void count_up_kernel(int first, int step, int* values, int count) {
  // BEGIN SOLUTION: work out this thread's index i. If it is below count, write values[i].
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] = first + step * i;  // The last block may have threads to spare.
  // END SOLUTION
}

}  // namespace

void count_up(int first, int step, int* host_values, int count) {
  if (count == 0) return;  // A launch of no blocks is an error.

  // BEGIN SOLUTION: take these steps, with every CUDA call inside CUDA_CHECK( ).
  // ... 1. Allocate count ints on the device, with cudaMalloc.
  // ... 2. Launch count_up_kernel with enough blocks of 256 threads, and ask cudaGetLastError.
  // ... 3. Copy the values to host_values, with cudaMemcpy.
  // ... 4. Free the device memory, with cudaFree.
  const std::size_t bytes = count * sizeof(int);
  int* device_values = nullptr;
  CUDA_CHECK(cudaMalloc(&device_values, bytes));
  // This calls cudaFree on the way out, even if a check below throws.
  const std::unique_ptr<int, decltype(&cudaFree)> owner(device_values, cudaFree);

  constexpr int block_size = 256;
  const int blocks = (count + block_size - 1) / block_size;
  count_up_kernel<<<blocks, block_size>>>(first, step, device_values, count);
  CUDA_CHECK(cudaGetLastError());

  // The launch only queued the kernel. The copy waits for it.
  CUDA_CHECK(cudaMemcpy(host_values, device_values, bytes, cudaMemcpyDeviceToHost));
  // END SOLUTION
}

}  // namespace device_variables
