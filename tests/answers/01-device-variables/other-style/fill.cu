#include "device_variables.hpp"

#include <course/cuda_check.hpp>

static __global__ void set_eight(int* values, size_t count, int value) {
  const size_t start = (size_t)blockIdx.x * 8 * 128 + threadIdx.x;
  for (size_t i = start; i < start + 8 * 128 && i < count; i += 128) values[i] = value;
}

void device_variables::clear(int* values, size_t count) {
  if (count) CUDA_CHECK(cudaMemsetAsync(values, 0, count << 2));
}

void device_variables::fill(int* values, size_t count, int value) {
  if (value == 0) return clear(values, count);
  set_eight<<<count / 1024 + 1, 128>>>(values, count, value);
  CUDA_CHECK(cudaGetLastError());
}
