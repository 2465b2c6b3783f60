// The benchmark's own small kernels: the sum's baseline, and a wait.

#include "app/bench_peers.hpp"

#include <course/cuda_check.hpp>

namespace reduction {
namespace {

/// The total is a double, because a float is not precise enough for so many additions.
__global__ void add_each_kernel(const float* values, std::size_t count, double* total) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) atomicAdd(total, values[i]);
}

__global__ void narrow_kernel(const double* total, float* sum) { *sum = *total; }

__global__ void wait_kernel(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) __nanosleep(1000);
}

}  // namespace

void keep_device_busy() {
  wait_kernel<<<1, 1>>>(100'000);
  CUDA_CHECK(cudaGetLastError());
}

void sum_by_atomics(const float* values, std::size_t count, float* parts, float* sum) {
  double* const total = reinterpret_cast<double*>(parts);
  CUDA_CHECK(cudaMemsetAsync(total, 0, sizeof(double)));
  add_each_kernel<<<count / 256 + 1, 256>>>(values, count, total);
  narrow_kernel<<<1, 1>>>(total, sum);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace reduction
