// Multiplies a matrix by a vector.
#include "../inputs.hpp"

constexpr int rows = 4096, columns = 2048;

__global__ void thread_per_row(const float* matrix, const float* vector, float* out) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int column = 0; column < columns; ++column)
    sum += matrix[row * columns + column] * vector[column];
  out[row] = sum;
}

__global__ void column_major(const float* matrix, const float* vector, float* out) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int column = 0; column < columns; ++column)
    sum += matrix[column * rows + row] * vector[column];
  out[row] = sum;
}

__global__ void sum_in_global(const float* matrix, const float* vector, float* out) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  out[row] = 0;
  for (int column = 0; column < columns; ++column)
    out[row] += matrix[column * rows + row] * vector[column];
}

__global__ void warp_per_row(const float* matrix, const float* vector, float* out) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  float sum = 0;
  for (int column = lane; column < columns; column += 32)
    sum += matrix[row * columns + column] * vector[column];
  for (int half = 16; half > 0; half /= 2) sum += __shfl_down_sync(~0u, sum, half);
  if (lane == 0) out[row] = sum;
}

int main() {
  float *matrix = uniform<float>(rows * columns), *vector = uniform<float>(columns),
        *out = zeros<float>(rows);
  thread_per_row<<<rows / 128, 128>>>(matrix, vector, out);
  column_major<<<rows / 128, 128>>>(matrix, vector, out);
  sum_in_global<<<rows / 128, 128>>>(matrix, vector, out);
  warp_per_row<<<rows / 8, 256>>>(matrix, vector, out);
  return finish();
}
