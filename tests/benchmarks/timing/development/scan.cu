// Writes the running sums of each block's 512 values.
#include "../inputs.hpp"

constexpr int n = 1 << 21, block_size = 512;

__global__ void one_thread_scans(const int* in, int* out) {
  __shared__ int sums[block_size];
  const int i = blockIdx.x * block_size + threadIdx.x;
  sums[threadIdx.x] = in[i];
  __syncthreads();  // Thread 0 reads every value.
  if (threadIdx.x == 0)
    for (int j = 1; j < block_size; ++j) sums[j] += sums[j - 1];
  __syncthreads();  // The others wait for its sums.
  out[i] = sums[threadIdx.x];
}

__global__ void kogge_stone(const int* in, int* out) {
  __shared__ int sums[block_size];
  const int i = blockIdx.x * block_size + threadIdx.x;
  sums[threadIdx.x] = in[i];
  for (unsigned step = 1; step < block_size; step *= 2) {
    __syncthreads();  // This round reads what the last one wrote.
    const int earlier = threadIdx.x >= step ? sums[threadIdx.x - step] : 0;
    __syncthreads();  // Every read comes before any write.
    sums[threadIdx.x] += earlier;
  }
  out[i] = sums[threadIdx.x];
}

__global__ void brent_kung(const int* in, int* out) {
  __shared__ int sums[block_size];
  const int i = blockIdx.x * block_size + threadIdx.x;
  sums[threadIdx.x] = in[i];
  for (int step = 1; step < block_size; step *= 2) {
    __syncthreads();  // This round reads what the last one wrote.
    const int j = (threadIdx.x + 1) * 2 * step - 1;
    if (j < block_size) sums[j] += sums[j - step];
  }
  for (int step = block_size / 4; step > 0; step /= 2) {
    __syncthreads();  // So does each round on the way down.
    const int j = (threadIdx.x + 1) * 2 * step - 1;
    if (j + step < block_size) sums[j + step] += sums[j];
  }
  __syncthreads();  // Another thread may have written this one's sum.
  out[i] = sums[threadIdx.x];
}

__device__ int scan_warp(int value) {
  for (unsigned step = 1; step < 32; step *= 2) {
    const int earlier = __shfl_up_sync(~0u, value, step);
    if (threadIdx.x % 32 >= step) value += earlier;
  }
  return value;
}

__global__ void warp_scans(const int* in, int* out) {
  __shared__ int totals[block_size / 32];
  const int i = blockIdx.x * block_size + threadIdx.x, warp = threadIdx.x / 32;
  const int sum = scan_warp(in[i]);
  if (threadIdx.x % 32 == 31) totals[warp] = sum;
  __syncthreads();  // The first warp reads every warp's total.
  if (warp == 0) {
    const bool has_total = threadIdx.x < block_size / 32;
    const int total = scan_warp(has_total ? totals[threadIdx.x] : 0);
    if (has_total) totals[threadIdx.x] = total;
  }
  __syncthreads();  // The others wait for the scanned totals.
  out[i] = warp == 0 ? sum : sum + totals[warp - 1];
}

int main() {
  int *in = uniform<int>(n, 100), *out = zeros<int>(n);
  one_thread_scans<<<n / block_size, block_size>>>(in, out);
  kogge_stone<<<n / block_size, block_size>>>(in, out);
  brent_kung<<<n / block_size, block_size>>>(in, out);
  warp_scans<<<n / block_size, block_size>>>(in, out);
  return finish();
}
