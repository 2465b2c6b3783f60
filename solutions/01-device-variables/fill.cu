// Task 5: cudaMemset against a fill kernel. Its contract is in device_variables.hpp.
// Check it with: ./course check device-variables fill

#include "device_variables.hpp"

#include <course/cuda_check.hpp>

namespace device_variables {
namespace {

// BEGIN SOLUTION: write a kernel that fills an array.
__global__ void fill_kernel(int* values, std::size_t count, int value) {
  // This grid-stride loop covers the array, however many threads there are.
  const std::size_t threads = gridDim.x * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += threads) {
    values[i] = value;
  }
}
// END SOLUTION

}  // namespace

void clear(int* device_values, std::size_t count) {
  // BEGIN SOLUTION: call cudaMemset.
  // It sets bytes, which will do here: an int is 0 when all four of its bytes are.
  CUDA_CHECK(cudaMemset(device_values, 0, count * sizeof(int)));
  // END SOLUTION
}

void fill(int* device_values, std::size_t count, int value) {
  // BEGIN SOLUTION: launch your kernel, and check the launch.
  constexpr unsigned block_size = 256;
  constexpr unsigned values_a_thread = 4;  // With one, blocks end faster than new ones can start.
  const unsigned blocks = count / (values_a_thread * block_size) + 1;
  fill_kernel<<<blocks, block_size>>>(device_values, count, value);
  CUDA_CHECK(cudaGetLastError());
  // END SOLUTION
}

}  // namespace device_variables
