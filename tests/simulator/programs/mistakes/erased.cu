// Mistakes that the optimiser erases, so that only a rehearsal of the unoptimised build shows them.
#include <cooperative_groups.h>

#include "support/buffers.hpp"
#include "support/cases.hpp"

// The textbook reduction, with its barrier inside the `if`.
template <bool fixed>
__global__ void tree_sum(int* sum) {
  __shared__ int part[128];
  const int t = threadIdx.x;
  part[t] = 1;
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (t < half) {
      part[t] += part[t + half];
      if (!fixed) __syncthreads();  // FAULT
    }
    if (fixed) __syncthreads();
  }
  if (t != 0) return;
  *sum = part[0];
}

MISTAKE(barrier_inside_if_then_return, "barrier-divergence") {
  Ints sum = zeros(1);
  tree_sum<fixed><<<1, 128>>>(sum.data());
  return element(sum) == 128;
}

// Only the last block has threads past the end. An early return is allowed.
template <bool fixed>
__global__ void shift_down(int* values, int count) {
  __shared__ int tile[32];
  if (fixed && global_index() >= count) {
    return;
  }
  if (global_index() < count) {
    tile[threadIdx.x] = values[global_index()];
    cooperative_groups::this_thread_block().sync();  // FAULT
    values[global_index()] = tile[threadIdx.x ^ 1];
  }
}

MISTAKE(barrier_inside_bounds_check, "barrier-divergence") {
  Ints values = counting(32 * 500 + 6);
  shift_down<fixed><<<501, 32>>>(values.data(), 32 * 500 + 6);
  return holds(values, [](int i) { return i ^ 1; });
}

// The barrier is in a function, and the other threads take the `else`.
__device__ int from_first_thread(int value) {
  __shared__ int first;
  if (threadIdx.x == 0) first = value;
  __syncthreads();  // FAULT
  return first;
}

template <bool fixed>
__global__ void share_or_clear(int* values) {
  const int early = fixed ? from_first_thread(7) : 0;
  if (threadIdx.x >= 40) {
    values[threadIdx.x] = 0;
  } else {
    values[threadIdx.x] = fixed ? early : from_first_thread(7);
  }
}

MISTAKE(barrier_in_function_that_some_skip, "barrier-divergence") {
  Ints values = zeros(64);
  share_or_clear<fixed><<<1, 64>>>(values.data());
  return holds(values, [](int i) { return i < 40 ? 7 : 0; });
}

// In a loop that strides, the threads have different numbers of rounds.
template <bool fixed>
__global__ void add_in_rounds(int* values, int count) {
  for (int i = threadIdx.x; i < (fixed ? 128 : count); i += blockDim.x) {
    if (i < count) values[i] += 1;
    __syncthreads();  // FAULT
  }
}

MISTAKE(barrier_in_uneven_loop, "barrier-divergence") {
  Ints values = zeros(100);
  add_in_rounds<fixed><<<1, 64>>>(values.data(), 100);
  return all_are(values, 1);
}

// A total starts with no value.
template <bool fixed>
__global__ void add_up(const int* values, int count, int* sum) {
  int total;
  if (fixed) total = 0;
  for (int i = 0; i < count; ++i) total += values[i];  // FAULT
  atomicAdd(sum, total);
}

MISTAKE(total_not_zeroed, "uninitialized") {
  Ints values = counting(10), sum = zeros(1);
  add_up<fixed><<<1, 1>>>(values.data(), 10, sum.data());
  return element(sum) == sum_below(10);
}

// Threads past the end bring no value to the warp's sum.
template <bool fixed>
__global__ void warp_sum(const int* values, int count, int* sum) {
  int value;
  if (fixed) value = 0;
  if (threadIdx.x < count) value = values[threadIdx.x];
  for (int step = 16; step > 0; step /= 2)
    value += __shfl_down_sync(all_lanes, value, step);  // FAULT
  if (threadIdx.x == 0) *sum = value;
}

MISTAKE(idle_lanes_have_no_value, "uninitialized") {
  Ints values = counting(20), sum = zeros(1);
  warp_sum<fixed><<<1, 32>>>(values.data(), 20, sum.data());
  return element(sum) == sum_below(20);
}

// A search for the largest value compares with one that was never set.
template <bool fixed>
__global__ void keep_largest(const int* values, int count, int* where) {
  int largest;
  if (fixed) largest = -1;
  for (int i = 0; i < count; ++i) {
    if (values[i] > largest) {  // FAULT
      largest = values[i];
      *where = i;
    }
  }
}

MISTAKE(largest_not_set, "uninitialized") {
  Ints values = counting(10), where = zeros(1);
  keep_largest<fixed><<<1, 1>>>(values.data(), 10, where.data());
  return element(where) == 9;
}

// A tile of sums in registers is not cleared.
template <bool fixed>
__global__ void column_sums(const int* values, int rows, int* sums) {
  int tile[4];
  for (int j = 0; fixed && j < 4; ++j) tile[j] = 0;
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < 4; ++j) tile[j] += values[4 * i + j];  // FAULT
  }
  for (int j = 0; j < 4; ++j) sums[j] = tile[j];
}

MISTAKE(local_tile_not_zeroed, "uninitialized") {
  Ints values = counting(8), sums = zeros(4);
  column_sums<fixed><<<1, 1>>>(values.data(), 2, sums.data());
  return holds(sums, [](int j) { return 2 * j + 4; });
}

// A function is given one local array, and writes on into the next.
__device__ __noinline__ void fill_window(int* window, int count) {
  for (int i = 0; i < count; ++i) window[i] = i;  // FAULT
}

__global__ void two_windows(int count, int* sum) {
  int first[8], second[12];
  fill_window(second, 12);
  fill_window(first, count);
  *sum = first[*sum] + second[*sum + 11];
}

MISTAKE(local_array_into_the_next, "out-of-bounds") {
  Ints sum = zeros(1);
  two_windows<<<1, 1>>>(fixed ? 8 : 9, sum.data());
  return element(sum) == 11;
}

// A loop with a fixed count runs one too far, in an array that the optimiser keeps in registers.
template <bool fixed>
__global__ void sum_taps(int* values) {
  int taps[3];
  for (int i = 0; i < (fixed ? 3 : 4); ++i) taps[i] = values[i];  // FAULT
  values[0] = taps[0] + taps[1] + taps[2];
}

MISTAKE(array_in_registers_overrun, "out-of-bounds") {
  Ints values = counting(4);
  sum_taps<fixed><<<1, 1>>>(values.data());
  return element(values) == 3;
}

// The next array is used only with fixed indices, so only the debugging information says where it
// is.
template <bool fixed>
__global__ void fill_first_of_two(int* values) {
  int first[4] = {}, second[4] = {};
  for (int i = 0; i < (fixed ? 4 : 5); ++i) first[i] = i;  // FAULT
  values[0] = first[3] + second[0];
}

MISTAKE(overrun_into_an_initialised_array, "out-of-bounds") {
  Ints values = zeros(1);
  fill_first_of_two<fixed><<<1, 1>>>(values.data());
  return element(values) == 3;
}

// Some threads return from a function before its barrier, and then go on in the kernel.
__device__ void wait_if_below(int count) {
  if (threadIdx.x >= count) return;
  __syncthreads();  // FAULT
}

__global__ void wait_then_write(int* values, int count) {
  wait_if_below(count);
  values[threadIdx.x] = 1;
}

MISTAKE(return_from_function_then_work, "barrier-divergence") {
  Ints values = zeros(64);
  wait_then_write<<<1, 64>>>(values.data(), fixed ? 64 : 40);
  return all_are(values, 1);
}
