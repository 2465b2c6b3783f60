// Kernels that never end, or that stop themselves.
#include <cassert>
#include <cstdio>

#include "support/buffers.hpp"
#include "support/cases.hpp"

// An unsigned counter is never below zero.
template <bool fixed>
__global__ void sum_downwards(const int* values, unsigned lowest, int* total) {
  int sum = 0;
  for (unsigned i = 31; i >= lowest && (!fixed || i < 32); --i) sum += values[i % 32];  // FAULT
  *total = sum;
}

MISTAKE(unsigned_countdown, "timeout") {
  Ints values = counting(32), total(1);
  sum_downwards<fixed><<<1, 1>>>(values.data(), 0, total.data());
  return element(total) == sum_below(32);
}

// A float counter stops growing when the step is too small for it.
__global__ void count_steps(float from, float to, int* out) {
  int steps = 0;
  for (float x = from; x < to; x += 1) ++steps;  // FAULT
  *out = steps;
}

MISTAKE(float_counter_sticks, "timeout") {
  Ints steps(1);
  count_steps<<<1, 1>>>(fixed ? 0 : 1e8F, fixed ? 16 : 1e8F + 16, steps.data());
  return element(steps) == 16;
}

// The stride is zero, so the loop stores to one element for ever.
__global__ void add_in_strides(int* values, int count, int stride) {
  for (int i = threadIdx.x; i < count; i += stride) values[i] += 1;  // FAULT
}

MISTAKE(stride_of_zero, "timeout") {
  Ints values = zeros(64);
  add_in_strides<<<1, 32>>>(values.data(), 64, fixed ? 32 : 0);
  return all_are(values, 1);
}

// A tree's stride is rounded up when halved, and so stays at one, with a barrier in every round.
__global__ void count_rounds(int rounding, int* out) {
  int rounds = 0;
  for (int half = 32; half > 0; half = (half + rounding) / 2)
    rounds += __syncthreads_or(1);  // FAULT
  out[threadIdx.x] = rounds;
}

MISTAKE(halving_never_ends, "timeout") {
  Ints rounds(64);
  count_rounds<<<1, 64>>>(fixed ? 0 : 1, rounds.data());
  return all_are(rounds, 6);
}

// A loop that never ends prints in every round.
__global__ void print_progress(int step, int* out) {
  for (int i = 0; i != 7; i += step)
    if (i > 7) printf("%80d\n", i);  // FAULT
  out[threadIdx.x] = 1;
}

MISTAKE(endless_printing, "timeout") {
  Ints out(1);
  print_progress<<<1, 1>>>(fixed ? 1 : 2, out.data());
  return all_are(out, 1);
}

// A recursion steps over its base case.
__device__ __noinline__ int fibonacci(int n, int lowest) {                                 // FAULT
  return n == lowest || n == 1 ? 1 : fibonacci(n - 2, lowest) + fibonacci(n - 1, lowest);  // FAULT
}

__global__ void recurse(int lowest, int* out) { *out = fibonacci(6, lowest); }

MISTAKE(endless_recursion, "out-of-bounds") {
  Ints out(1);
  recurse<<<1, 1>>>(fixed ? 0 : 1, out.data());
  return element(out) == 13;
}

// An assertion about the block's size fails.
__global__ void insist_on_whole_warps(int* out) {
  assert(blockDim.x % 32 == 0);  // FAULT
  out[threadIdx.x] = 1;
}

MISTAKE(failed_assertion, "assert") {
  Ints out(64);
  insist_on_whole_warps<<<1, fixed ? 64 : 50>>>(out.data());
  return all_are(out, 1);
}
