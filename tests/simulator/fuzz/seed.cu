// Kernels whose fat binary and PTX the fuzzer damages. They are here for their variety.
#include <cuda_fp16.h>

#include <cassert>
#include <cstdio>

struct __attribute__((packed)) Entry {
  char tag;
  const int* value;
};

__device__ int table[2][3] = {{1, 2, 3}, {4}};
__device__ Entry entry = {7, &table[1][0]};
__constant__ float weights[4] = {0.5F, -2};
__managed__ int finished;

__device__ __noinline__ int fibonacci(int n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
__device__ __noinline__ int square(int n) { return n * n; }
__device__ int (*functions[])(int) = {fibonacci, square};

__global__ void call(int* values, int count) {
  int digits[8];
  for (int i = 0; i < 8; ++i) digits[i] = values[i] + *entry.value;
  assert(count > 0);
  values[threadIdx.x] = functions[threadIdx.x % 2](digits[count % 8] % 5);
  if (threadIdx.x == 0) printf("%*d %s %.2f\n", count, values[0], "of", weights[count % 4]);
}

__global__ void __launch_bounds__(64) sum(const float4* values, __half* total) {
  __shared__ float partial[2];
  extern __shared__ float spare[];
  const float4 mine = values[threadIdx.x];
  float value = mine.x + mine.w;
  for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0U, value, step);
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = spare[threadIdx.x] = value;
  if (__syncthreads_or(value > 0)) atomicAdd(total, __float2half(partial[0] + partial[1]));
}

__global__ void lock(int* mutex, volatile int* flag, double* value) {
  if (threadIdx.x % 32 > 1) return;
  while (atomicCAS(mutex, 0, 1) != 0) __nanosleep(10);
  __threadfence();
  *value = *value / 3 + 1;
  __threadfence();
  atomicExch(mutex, 0);
  if (threadIdx.x == 0) *flag = 1;
  for (const long long start = clock64(); *flag == 0 && clock64() - start < 100;) __syncwarp();
  atomicAdd(&finished, 1);
}
