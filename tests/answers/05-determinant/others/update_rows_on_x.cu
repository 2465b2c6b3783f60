// One kernel with the rows on threadIdx.x, in square blocks.

#include "determinant.hpp"

#include <course/cuda_check.hpp>

namespace determinant {

constexpr int side = 16;

template <typename Real>
__global__ void update(Real* a, int n, int k) {
  const int i = k + 1 + blockIdx.x * side + threadIdx.x,
            j = k + 1 + blockIdx.y * side + threadIdx.y;
  if (i >= n || j >= n || a[k * n + k] == 0) return;
  a[i * n + j] -= a[i * n + k] / a[k * n + k] * a[k * n + j];
}

template <typename Real>
void update_below(Real* matrix, int n, int k) {
  const int blocks = (n - k - 1 + side - 1) / side;
  if (blocks == 0) return;
  update<<<dim3(blocks, blocks), dim3(side, side)>>>(matrix, n, k);
  CUDA_CHECK(cudaGetLastError());
}

template void update_below(float*, int, int);
template void update_below(double*, int, int);

}  // namespace determinant
