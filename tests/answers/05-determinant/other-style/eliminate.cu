// One allocation by hand, no update after the last pivot, and a wait once all is queued.

#include "determinant.hpp"

#include <course/cuda_check.hpp>

#include <memory>

namespace determinant {

template <typename Real>
Determinant determinant_by_steps(const Steps<Real>& steps, const Real* host_matrix, int n) {
  const size_t bytes = sizeof(Real) * n * n;
  Determinant* result = nullptr;
  CUDA_CHECK(cudaMalloc(&result, sizeof(Determinant) + bytes + sizeof(Real) * n));
  const std::unique_ptr<void, cudaError_t (*)(void*)> owner(result, cudaFree);
  Real* const pivots = reinterpret_cast<Real*>(result + 1);
  Real* const a = pivots + n;
  CUDA_CHECK(cudaMemcpyAsync(a, host_matrix, bytes, cudaMemcpyDefault));
  steps.choose_pivot(a, n, 0, pivots);
  for (int k = 1; k < n; ++k) {
    steps.update_below(a, n, k - 1);
    steps.choose_pivot(a, n, k, pivots);
  }
  steps.multiply_pivots(pivots, n, result);
  CUDA_CHECK(cudaDeviceSynchronize());
  Determinant answer;
  CUDA_CHECK(cudaMemcpy(&answer, result, sizeof answer, cudaMemcpyDefault));
  return answer;
}

template Determinant determinant_by_steps(const Steps<float>&, const float*, int);
template Determinant determinant_by_steps(const Steps<double>&, const double*, int);

}  // namespace determinant
