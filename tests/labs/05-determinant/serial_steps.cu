#include "serial_steps.hpp"

#include <course/cuda_check.hpp>

namespace determinant {
namespace {

template <typename Real>
__global__ void serial_pivot(Real* a, int n, int k, Real* pivots) {
  int best = k;
  for (int i = k; i < n; ++i) best = fabs(a[i * n + k]) > fabs(a[best * n + k]) ? i : best;
  pivots[k] = best == k ? a[k * n + k] : -a[best * n + k];
  for (int j = k; j < n; ++j) {
    const Real lower = a[best * n + j];
    a[best * n + j] = a[k * n + j];
    a[k * n + j] = lower;
  }
}

template <typename Real>
__global__ void serial_update(Real* a, int n, int k) {
  for (int i = k + 1; i < n && a[k * n + k] != 0; ++i) {
    for (int j = k + 1; j < n; ++j) a[i * n + j] -= a[i * n + k] / a[k * n + k] * a[k * n + j];
  }
}

template <typename Real>
__global__ void serial_product(const Real* pivots, int n, Determinant* result) {
  Determinant all{1, 0, INFINITY};
  for (int k = 0; k < n; ++k) {
    const double size = fabs(pivots[k]);
    all = {size == 0       ? 0
           : pivots[k] < 0 ? -all.sign
                           : all.sign,
           all.log10_abs + log10(size), fmin(all.smallest_pivot, size)};
  }
  *result = all;
}

template <auto kernel, typename... Arguments>
void launch(Arguments... arguments) {
  kernel<<<1, 1>>>(arguments...);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace

template <typename Real>
Steps<Real> serial_steps() {
  return {launch<serial_pivot<Real>>, launch<serial_update<Real>>, launch<serial_product<Real>>};
}

template Steps<float> serial_steps();
template Steps<double> serial_steps();

}  // namespace determinant
