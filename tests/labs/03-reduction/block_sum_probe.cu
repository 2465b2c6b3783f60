#include "block_sum_probe.hpp"

#include "block_sum.cuh"

#include <course/cuda_check.hpp>
#include <course/device_buffer.hpp>

namespace reduction {
namespace {

__global__ void __launch_bounds__(1024)
    block_sum_kernel(const float* values, unsigned calls, float* sums, float* returned) {
  for (unsigned number = blockIdx.x * calls; number < (blockIdx.x + 1) * calls; ++number) {
    const unsigned i = number * blockDim.x + threadIdx.x;
    const float sum = block_sum(values[i]);
    returned[i] = sum;  // Otherwise the optimiser drops what the other threads read for it.
    if (threadIdx.x == 0) sums[number] = sum;
  }
  __syncthreads();  // A thread that went round one of the task's barriers ends up at this one.
}

}  // namespace

void call_block_sum(const float* values, unsigned blocks, unsigned threads, unsigned calls,
                    float* sums) {
  course::DeviceBuffer<float> returned(std::size_t{blocks} * calls * threads);
  block_sum_kernel<<<blocks, threads>>>(values, calls, sums, returned.data());
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace reduction
