// Multiplies a sparse matrix, with 4 to 35 entries in a row, by a vector.
#include "../inputs.hpp"

constexpr int rows = 1 << 17, longest_row = 35;

struct Matrix {
  const int *starts, *entry_rows, *columns;
  const float* values;
};

__host__ __device__ int length_of(int row) { return 4 + row * 13 % 32; }

__global__ void thread_per_row(Matrix matrix, const float* vector, float* out) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int i = matrix.starts[row]; i < matrix.starts[row + 1]; ++i)
    sum += matrix.values[i] * vector[matrix.columns[i]];
  out[row] = sum;
}

__global__ void warp_per_row(Matrix matrix, const float* vector, float* out) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  float sum = 0;
  for (int i = matrix.starts[row] + lane; i < matrix.starts[row + 1]; i += 32)
    sum += matrix.values[i] * vector[matrix.columns[i]];
  for (int half = 16; half > 0; half /= 2) sum += __shfl_down_sync(~0u, sum, half);
  if (lane == 0) out[row] = sum;
}

__global__ void thread_per_entry(Matrix matrix, int entries, const float* vector, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < entries)
    atomicAdd(&out[matrix.entry_rows[i]], matrix.values[i] * vector[matrix.columns[i]]);
}

__global__ void padded_columns(Matrix matrix, const float* vector, float* out) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int i = 0; i < length_of(row); ++i)
    sum += matrix.values[i * rows + row] * vector[matrix.columns[i * rows + row]];
  out[row] = sum;
}

int main() {
  std::vector<int> starts{0}, entry_rows;
  for (int row = 0; row < rows; ++row) {
    entry_rows.insert(entry_rows.end(), length_of(row), row);
    starts.push_back(entry_rows.size());
  }
  const int entries = starts.back();
  const Matrix matrix{generated<int>(rows + 1, [&](std::size_t i) { return starts[i]; }),
                      generated<int>(entries, [&](std::size_t i) { return entry_rows[i]; }),
                      uniform<int>(rows * longest_row, rows), uniform<float>(rows * longest_row)};
  float *vector = uniform<float>(rows), *out = zeros<float>(rows);
  thread_per_row<<<rows / 256, 256>>>(matrix, vector, out);
  warp_per_row<<<rows / 8, 256>>>(matrix, vector, out);
  thread_per_entry<<<(entries + 255) / 256, 256>>>(matrix, entries, vector, zeros<float>(rows));
  padded_columns<<<rows / 256, 256>>>(matrix, vector, out);
  return finish();
}
