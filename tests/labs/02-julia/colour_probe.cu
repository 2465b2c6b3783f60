#include "colour_probe.hpp"

#include "colour.cuh"

#include <course/cuda_check.hpp>

namespace julia {
namespace {

constexpr int block_size = 128;

__global__ void call_colour(int first, int size, Rgba* colours) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  if (i < size) colours[i] = colour(first + i);
}

}  // namespace

void probe_colour(int first, int size, Rgba* colours) {
  call_colour<<<(size + block_size - 1) / block_size, block_size>>>(first, size, colours);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace julia
