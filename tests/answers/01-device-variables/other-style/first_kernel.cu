#include "device_variables.hpp"

#include <course/cuda_check.hpp>

#include <algorithm>

static __global__ void sequence(int* out, int n, int2 rule) {
  for (int i = threadIdx.x + blockDim.x * blockIdx.x; i < n; i += blockDim.x * gridDim.x)
    out[i] = rule.x + i * rule.y;
}

void device_variables::count_up(int first, int step, int* host_values, int count) {
  void* memory;
  CUDA_CHECK(cudaMalloc(&memory, 4ul * count));
  sequence<<<std::max(1, count / 500), 96>>>((int*)memory, count, make_int2(first, step));
  CUDA_CHECK(cudaPeekAtLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaMemcpy(host_values, memory, 4ul * count, cudaMemcpyDefault));
  CUDA_CHECK(cudaFree(memory));
}
