// Mistakes that draw a warning, and leave the exit code alone.
#include "support/buffers.hpp"
#include "support/cases.hpp"

// A device buffer is never freed.
WARNING(device_buffer_leaked, "leak") {
  int* values = nullptr;
  CUDA_CHECK(cudaMalloc(&values, 400));  // FAULT
  if (fixed) CUDA_CHECK(cudaFree(values));
  return values != nullptr;
}

// Each round allocates, and only the last buffer is freed.
WARNING(leaked_in_loop, "leak") {
  int* values = nullptr;
  for (int round = 0; round < 5; ++round) {
    if (fixed) CUDA_CHECK(cudaFree(values));
    CUDA_CHECK(cudaMalloc(&values, 400));  // FAULT
  }
  return cudaFree(values) == cudaSuccess;
}

// A pinned buffer is never freed.
WARNING(pinned_buffer_leaked, "leak") {
  int* values = nullptr;
  CUDA_CHECK(cudaMallocHost(&values, 400));  // FAULT
  if (fixed) CUDA_CHECK(cudaFreeHost(values));
  return values != nullptr;
}

// The last block sees the count, and reads the other blocks' parts with no fence of its own.
template <bool fixed>
__global__ void sum_in_last_block(int* parts, unsigned* finished, int* total) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = blockIdx.x;
    __threadfence();
    is_last = atomicInc(finished, gridDim.x) == gridDim.x - 1;
    if (fixed) __threadfence();
  }
  __syncthreads();
  if (is_last && threadIdx.x < gridDim.x) atomicAdd(total, parts[threadIdx.x]);  // FAULT
}

WARNING(last_block_without_own_fence, "global-race") {
  Ints parts(8), finished = zeros(1), total = zeros(1);
  auto* const counter = reinterpret_cast<unsigned*>(finished.data());
  sum_in_last_block<fixed><<<8, 64>>>(parts.data(), counter, total.data());
  return element(total) == sum_below(8);
}

namespace {

template <bool fixed, bool has_block_fence = false>
__global__ void hand_over(int* message, volatile int* ready, int* out) {
  if (blockIdx.x == 0) {
    *message = 42;
    __threadfence();
    *ready = 1;
  } else {
    while (*ready == 0) continue;
    if (fixed) __threadfence();
    if (!fixed && has_block_fence) __threadfence_block();
    *out = *message;  // FAULT
  }
}

}  // namespace

// The reader sees a polled flag, and reads the message with no fence of its own.
WARNING(poll_without_own_fence, "global-race") {
  Ints message = zeros(1), ready = zeros(1), out = zeros(1);
  hand_over<fixed><<<2, 1>>>(message.data(), ready.data(), out.data());
  return element(out) == 42;
}

// A lock is given back after a fence, but taken without one.
template <bool fixed>
__global__ void count_under_lock(int* lock, int* count) {
  while (atomicCAS(lock, 0, 1) != 0) continue;
  if (fixed) __threadfence();
  *count += 1;  // FAULT
  __threadfence();
  atomicExch(lock, 0);
}

WARNING(lock_without_own_fence, "global-race") {
  Ints lock = zeros(1), count = zeros(1);
  count_under_lock<fixed><<<4, 1>>>(lock.data(), count.data());
  return element(count) == 4;
}

// The reader's fence reaches only its own block.
WARNING(poll_with_a_fence_for_one_block, "global-race") {
  Ints message = zeros(1), ready = zeros(1), out = zeros(1);
  hand_over<fixed, true><<<2, 1>>>(message.data(), ready.data(), out.data());
  return element(out) == 42;
}
