// Task 2: scaling, and the parallel update. Its contract is in determinant.hpp.
// Check it with: ./course check determinant update

#include "determinant.hpp"

#include <course/cuda_check.hpp>

namespace determinant {
namespace {

// BEGIN SOLUTION: write kernels that work out the multipliers, and update the rows with them.
/// Replaces each element below the pivot with its row's multiplier, which is from -1 to 1.
template <typename Real>
__global__ void scale_kernel(Real* matrix, int n, int k) {
  const int row = k + 1 + blockIdx.x * blockDim.x + threadIdx.x;
  const Real pivot = matrix[k * n + k];
  if (row < n && pivot != 0) matrix[row * n + k] /= pivot;
}

/// Updates one element a thread. It reads row k and column k, which no thread of it writes.
template <typename Real>
__global__ void update_kernel(Real* matrix, int n, int k) {
  const int column = k + 1 + blockIdx.x * blockDim.x + threadIdx.x;
  const int row = k + 1 + blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= n || column >= n) return;
  matrix[row * n + column] -= matrix[row * n + k] * matrix[k * n + column];
}

int divide_up(int count, int size) { return (count + size - 1) / size; }
// END SOLUTION

}  // namespace

template <typename Real>
void update_below(Real* matrix, int n, int k) {
  // BEGIN SOLUTION: launch them over what is left of the matrix.
  const int left = n - k - 1;
  if (left == 0) return;  // A launch of no blocks is an error.
  scale_kernel<<<divide_up(left, 256), 256>>>(matrix, n, k);
  CUDA_CHECK(cudaGetLastError());

  const dim3 block(32, 8);
  const dim3 grid(divide_up(left, block.x), divide_up(left, block.y));
  update_kernel<<<grid, block>>>(matrix, n, k);
  CUDA_CHECK(cudaGetLastError());
  // END SOLUTION
}

template void update_below(float*, int, int);
template void update_below(double*, int, int);

}  // namespace determinant
