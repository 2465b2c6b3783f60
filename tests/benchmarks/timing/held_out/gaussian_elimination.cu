// Runs the first steps of Gaussian elimination on a matrix of doubles.
#include "../inputs.hpp"

constexpr int n = 2000, block_size = 128, rows_per_block = 16;

__global__ void row_per_thread(double* matrix, int pivot) {
  const int row = blockIdx.x * block_size + threadIdx.x;
  if (row <= pivot || row >= n) return;
  const double factor = matrix[row * n + pivot] / matrix[pivot * n + pivot];
  for (int column = pivot + 1; column < n; ++column)
    matrix[row * n + column] -= factor * matrix[pivot * n + column];
}

__global__ void element_per_thread(double* matrix, int pivot) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x,
            row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row <= pivot || column <= pivot) return;
  matrix[row * n + column] -=
      matrix[row * n + pivot] / matrix[pivot * n + pivot] * matrix[pivot * n + column];
}

__global__ void row_per_block(double* matrix, int pivot) {
  const int row = pivot + 1 + blockIdx.x;
  const double factor = matrix[row * n + pivot] / matrix[pivot * n + pivot];
  for (int column = pivot + 1 + threadIdx.x; column < n; column += block_size)
    matrix[row * n + column] -= factor * matrix[pivot * n + column];
}

__global__ void shared_factors(double* matrix, int pivot) {
  __shared__ double factors[rows_per_block];
  const int column = blockIdx.x * block_size + threadIdx.x, top = blockIdx.y * rows_per_block;
  if (threadIdx.x < rows_per_block)
    factors[threadIdx.x] = matrix[(top + threadIdx.x) * n + pivot] / matrix[pivot * n + pivot];
  __syncthreads();  // Every column uses all of the factors.
  if (column <= pivot || column >= n) return;
  const double above = matrix[pivot * n + column];
  for (int i = 0; i < rows_per_block; ++i)
    if (top + i > pivot) matrix[(top + i) * n + column] -= factors[i] * above;
}

int main() {
  // A heavy diagonal makes row swaps needless.
  double* matrix = generated<double>(
      n * n, [](std::size_t i) { return i % (n + 1) == 0 ? n : random_below(1); });
  constexpr int blocks = (n + block_size - 1) / block_size;
  row_per_thread<<<blocks, block_size>>>(matrix, 0);
  element_per_thread<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(matrix, 1);
  for (int pivot = 2; pivot < 5; ++pivot)
    row_per_block<<<n - pivot - 1, block_size>>>(matrix, pivot);
  for (int pivot = 5; pivot < 8; ++pivot)
    shared_factors<<<dim3(blocks, n / rows_per_block), block_size>>>(matrix, pivot);
  return finish();
}
