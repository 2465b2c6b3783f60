// Shuffles over 1024 threads, with the last of equals winning; whole rows swap in a second launch.

#include "determinant.hpp"

#include <course/cuda_check.hpp>

namespace determinant {

__device__ int chosen_row;

template <class T>
__device__ void warp_best(T& size, int& row) {
  for (int d = 1; d < 32; d *= 2) {
    const T other_size = __shfl_xor_sync(~0u, size, d);
    const int other_row = __shfl_xor_sync(~0u, row, d);
    if (other_size > size || (other_size == size && other_row > row))
      size = other_size, row = other_row;
  }
}

template <class T>
__global__ void search(const T* a, int n, int k, T* pivots) {
  __shared__ T sizes[32];
  __shared__ int rows[32];
  T size = -1;
  int row = -1;
  for (int i = k + threadIdx.x; i < n; i += blockDim.x) {
    if (abs(a[size_t(i) * n + k]) >= size) size = abs(a[size_t(i) * n + k]), row = i;
  }
  warp_best(size, row);
  if (threadIdx.x % 32 == 0) sizes[threadIdx.x / 32] = size, rows[threadIdx.x / 32] = row;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  size = sizes[threadIdx.x];
  row = rows[threadIdx.x];
  warp_best(size, row);
  if (threadIdx.x != 0) return;
  chosen_row = row;
  pivots[k] = a[size_t(row) * n + k] * (row == k ? 1 : -1);
}

template <class T>
__global__ void exchange(T* a, int n, int k) {
  const int j = blockIdx.x * blockDim.x + threadIdx.x;
  if (j >= n) return;
  const T x = a[k * n + j], y = a[chosen_row * n + j];
  a[k * n + j] = y;
  a[chosen_row * n + j] = x;
}

template <typename Real>
void choose_pivot(Real* matrix, int n, int k, Real* pivots) {
  search<<<1, 1024>>>(matrix, n, k, pivots);
  CUDA_CHECK(cudaGetLastError());
  exchange<<<(n + 63) / 64, 64>>>(matrix, n, k);
  CUDA_CHECK(cudaGetLastError());
}

template void choose_pivot(float*, int, int, float*);
template void choose_pivot(double*, int, int, double*);

}  // namespace determinant
