#include "kernels.hpp"

#include <course/cuda_check.hpp>
#include <course/not_started.hpp>

namespace course::test {
namespace {

__global__ void rounds_kernel(volatile unsigned* value, int rounds) {
  for (int round = 0; round < rounds; ++round) *value = 3 * *value + 1;
}

__global__ void roll_call_kernel(unsigned* names) {
  if (threadIdx.x == 0) names[1 + atomicAdd(names, 1)] = blockIdx.x;
}

__global__ void not_started_kernel() { not_started(); }

}  // namespace

void launch_rounds(unsigned* value, int rounds, cudaStream_t stream) {
  rounds_kernel<<<1, 1, 0, stream>>>(value, rounds);
  CUDA_CHECK(cudaGetLastError());
}

void launch_roll_call(unsigned* names, unsigned blocks, unsigned threads) {
  roll_call_kernel<<<blocks, threads>>>(names);
  CUDA_CHECK(cudaGetLastError());
}

void launch_not_started() { not_started_kernel<<<1, 1>>>(); }

}  // namespace course::test
