#include <cassert>

#include "kernels.hpp"

namespace trial {

__device__ int device_words[16];
__constant__ int constant_words[16];

__global__ void do_nothing() {}

__global__ void __launch_bounds__(128) do_nothing_in_small_blocks() {}

__global__ void share() {
  __shared__ int words[256];
  if (threadIdx.x < 256) words[threadIdx.x] = constant_words[0];
  __syncthreads();  // Thread 0 reads another thread's word.
  if (threadIdx.x == 0 && blockIdx.x == 0) device_words[0] = words[(blockDim.x - 1) % 256];
}

__global__ void insist(int value) { assert(value > 0); }
__global__ void trap() { __trap(); }
__global__ void store(int* address) { *address = 1; }

const void* const plain_kernel = reinterpret_cast<const void*>(do_nothing);
const void* const bounded_kernel = reinterpret_cast<const void*>(do_nothing_in_small_blocks);
const void* const sharing_kernel = reinterpret_cast<const void*>(share);
const void* const variable = &device_words;
const void* const constant = &constant_words;

cudaError_t launch(dim3 grid, dim3 block, std::size_t shared_bytes) {
  do_nothing<<<grid, block, shared_bytes>>>();
  return cudaPeekAtLastError();
}

void launch_failing_assertion() { insist<<<1, 1>>>(0); }
void launch_trap() { trap<<<1, 1>>>(); }
void launch_store(void* address) { store<<<1, 1>>>(static_cast<int*>(address)); }

}  // namespace trial
