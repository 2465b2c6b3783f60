// Scales the pivot row, not the column, by a reciprocal; square blocks over the whole matrix.

#include "determinant.hpp"

#include <course/cuda_check.hpp>

namespace determinant {

template <class T>
__global__ void normalise(T* a, int n, int k) {
  const T inverse = a[k * n + k] == 0 ? 0 : 1 / a[k * n + k];
  for (int j = k + 1 + threadIdx.x; j < n; j += blockDim.x) a[k * n + j] *= inverse;
}

template <class T>
__global__ void subtract(T* a, int n, int k) {
  const int j = blockIdx.x * 16 + threadIdx.x, i = blockIdx.y * 16 + threadIdx.y;
  if (i > k && j > k && i < n && j < n)
    a[i * n + j] = fma(-a[i * n + k], a[k * n + j], a[i * n + j]);
}

template <typename Real>
void update_below(Real* matrix, int n, int k) {
  normalise<<<1, 128>>>(matrix, n, k);
  subtract<<<dim3(n / 16 + 1, n / 16 + 1), dim3(16, 16)>>>(matrix, n, k);
  CUDA_CHECK(cudaGetLastError());
}

template void update_below(float*, int, int);
template void update_below(double*, int, int);

}  // namespace determinant
