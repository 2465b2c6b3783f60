#include "escape_count_probe.hpp"

#include "escape_count.cuh"

#include <course/cuda_check.hpp>

namespace julia {
namespace {

constexpr int block_size = 128;

__global__ void call_escape_count(const Orbit* orbits, int size, int* counts) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  if (i < size) counts[i] = escape_count(orbits[i].z, orbits[i].c, orbits[i].limit);
}

}  // namespace

void probe_escape_count(const Orbit* orbits, int size, int* counts) {
  call_escape_count<<<(size + block_size - 1) / block_size, block_size>>>(orbits, size, counts);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace julia
