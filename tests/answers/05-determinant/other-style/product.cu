// One warp, which keeps a mantissa and a power of two, and takes a single logarithm at the end.

#include "determinant.hpp"

#include <course/cuda_check.hpp>

namespace determinant {

template <class T>
__global__ void product(const T* pivots, int n, Determinant* result) {
  double mantissa = 1, least = 1.7976931348623157e308;
  int power = 0;
  const auto multiply = [&](double factor) {
    int more = 0;
    mantissa = frexp(mantissa * factor, &more);
    power += more;
  };
  for (int i = threadIdx.x; i < n; i += 32) {
    multiply(pivots[i]);
    least = min(least, abs(double(pivots[i])));
  }
  for (int d = 16; d > 0; d /= 2) {
    power += __shfl_xor_sync(~0u, power, d);
    multiply(__shfl_xor_sync(~0u, mantissa, d));
    least = min(least, __shfl_xor_sync(~0u, least, d));
  }
  if (threadIdx.x != 31) return;
  result->sign = mantissa == 0 ? 0 : mantissa < 0 ? -1 : 1;
  result->log10_abs = (log2(abs(mantissa)) + power) * log10(2.0);
  result->smallest_pivot = least;
}

template <typename Real>
void multiply_pivots(const Real* pivots, int n, Determinant* result) {
  product<<<1, 32>>>(pivots, n, result);
  CUDA_CHECK(cudaGetLastError());
}

template void multiply_pivots(const float*, int, Determinant*);
template void multiply_pivots(const double*, int, Determinant*);

}  // namespace determinant
