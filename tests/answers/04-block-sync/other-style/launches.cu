#include "block_sync.hpp"

#include <course/cuda_check.hpp>

static __global__ void step(uint32_t* out, const uint32_t* in, int n) {
  for (int i = blockIdx.x * 100 + threadIdx.x; i < n; i += 100 * gridDim.x)
    out[i] = block_sync::mixed(in, n, i);
}

uint32_t* block_sync::mix_by_launches(uint32_t* values, uint32_t* spare, int count, int rounds) {
  while (rounds-- > 0) {
    step<<<24, 100>>>(spare, values, count);
    CUDA_CHECK(cudaPeekAtLastError());
    CUDA_CHECK(cudaMemcpy(values, spare, 4ul * count, cudaMemcpyDeviceToDevice));
  }
  return values;
}
