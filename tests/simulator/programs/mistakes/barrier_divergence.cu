// Threads of one block that wait at different barriers.
#include "support/buffers.hpp"
#include "support/cases.hpp"

// Each side of a branch has a barrier of its own.
template <bool fixed>
__global__ void produce_or_consume(int* out) {
  __shared__ int tile[32];
  if (threadIdx.x < 32) {
    tile[threadIdx.x] = threadIdx.x;
    if (!fixed) __syncthreads();  // FAULT
  }
  if (fixed) __syncthreads();
  if (threadIdx.x >= 32) {
    if (!fixed) __syncthreads();  // FAULT
    out[threadIdx.x - 32] = tile[threadIdx.x - 32];
  }
}

MISTAKE(barrier_on_each_side, "barrier-divergence") {
  Ints out(32);
  produce_or_consume<fixed><<<1, 64>>>(out.data());
  return holds(out, [](int i) { return i; });
}

// The guard for the end of the data holds a barrier, and splits a warp.
template <bool fixed>
__global__ void reverse_some(int* values, int count) {
  __shared__ int tile[32];
  const int t = threadIdx.x;
  int mirrored = 0;
  if (t < count) tile[t] = values[t];
  if (fixed || t < count) __syncthreads();  // FAULT
  if (t < count) mirrored = tile[count - 1 - t];
  __syncthreads();  // FAULT
  if (t < count) values[t] = mirrored;
}

MISTAKE(barrier_inside_guard, "barrier-divergence") {
  Ints values = counting(20);
  reverse_some<fixed><<<1, 32>>>(values.data(), 20);
  return holds(values, [](int i) { return 19 - i; });
}

// Some threads go round a loop with a barrier once more than others.
template <bool fixed>
__global__ void sum_in_strides(const int* values, int count, int* out) {
  __shared__ int total;
  if (threadIdx.x == 0) total = 0;
  const int end = fixed ? (count + 63) / 64 * 64 : count;
  for (int i = threadIdx.x; i < end; i += 64) {
    __syncthreads();  // FAULT
    if (i < count) atomicAdd(&total, values[i]);
  }
  __syncthreads();  // FAULT
  if (threadIdx.x == 0) *out = total;
}

MISTAKE(uneven_loop, "barrier-divergence") {
  Ints values = counting(100), total(1);
  sum_in_strides<fixed><<<1, 64>>>(values.data(), 100, total.data());
  return element(total) == sum_below(100);
}

// Each thread leaves the loop when its own value has settled, and not when all have.
template <bool fixed>
__global__ void settle(int* values) {
  int value = values[threadIdx.x];
  while (true) {
    value /= 2;
    const int unsettled = __syncthreads_count(value > 0);  // FAULT
    if (fixed ? unsettled == 0 : value == 0) break;
  }
  values[threadIdx.x] = __syncthreads_count(value == 0);  // FAULT
}

MISTAKE(break_on_own_value, "barrier-divergence") {
  Ints values = counting(64);
  settle<fixed><<<1, 64>>>(values.data());
  return all_are(values, 64);
}

// A helper with a barrier in it is called by only some threads.
__device__ int count_odd(int value) {
  return __syncthreads_count(value % 2);  // FAULT
}

template <bool fixed>
__global__ void report_odd(int* out) {
  __shared__ int odd;
  if (fixed || threadIdx.x < 32) {
    const int found = count_odd(threadIdx.x);  // FAULT
    if (threadIdx.x == 0) odd = found;
  }
  __syncthreads();  // FAULT
  out[threadIdx.x] = odd;
}

MISTAKE(barrier_in_helper, "barrier-divergence") {
  Ints out(64);
  report_odd<fixed><<<1, 64>>>(out.data());
  return all_are(out, 32);
}
