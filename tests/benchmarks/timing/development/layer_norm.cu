// Scales each row of a matrix to a mean of 0 and a variance of 1.
#include "../inputs.hpp"

constexpr int rows = 8192, columns = 768, block_size = 256;

__device__ float block_sum(float value) {
  __shared__ float partial[block_size];
  __syncthreads();  // The last call's result has been read.
  partial[threadIdx.x] = value;
  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    __syncthreads();  // This round reads what the last one wrote.
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  __syncthreads();  // Every thread reads thread 0's sum.
  return partial[0];
}

__global__ void block_per_row(const float* in, float* out) {
  const int first = blockIdx.x * columns;
  float sum = 0, squares = 0;
  for (int i = threadIdx.x; i < columns; i += block_size) sum += in[first + i];
  const float mean = block_sum(sum) / columns;
  for (int i = threadIdx.x; i < columns; i += block_size)
    squares += (in[first + i] - mean) * (in[first + i] - mean);
  const float deviation = sqrtf(block_sum(squares) / columns + 1e-5f);
  for (int i = threadIdx.x; i < columns; i += block_size)
    out[first + i] = (in[first + i] - mean) / deviation;
}

__global__ void welford_per_thread(const float* in, float* out) {
  const int first = (blockIdx.x * blockDim.x + threadIdx.x) * columns;
  float mean = 0, squares = 0;
  for (int i = 0; i < columns; ++i) {
    const float value = in[first + i], change = value - mean;
    mean += change / (i + 1);
    squares += change * (value - mean);
  }
  const float scale = rsqrtf(squares / columns + 1e-5f);
  for (int i = 0; i < columns; ++i) out[first + i] = (in[first + i] - mean) * scale;
}

__global__ void row_in_registers(const float* in, float* out) {
  const int first = (blockIdx.x * blockDim.x + threadIdx.x) / 32 * columns + threadIdx.x % 32;
  float values[columns / 32], sum = 0, squares = 0;
#pragma unroll
  for (int i = 0; i < columns / 32; ++i) {
    values[i] = in[first + 32 * i];
    sum += values[i];
    squares += values[i] * values[i];
  }
  for (int half = 16; half > 0; half /= 2) {
    sum += __shfl_xor_sync(~0u, sum, half);
    squares += __shfl_xor_sync(~0u, squares, half);
  }
  const float mean = sum / columns, scale = rsqrtf(squares / columns - mean * mean + 1e-5f);
#pragma unroll
  for (int i = 0; i < columns / 32; ++i) out[first + 32 * i] = (values[i] - mean) * scale;
}

int main() {
  float *in = uniform<float>(rows * columns), *out = zeros<float>(rows * columns);
  block_per_row<<<rows, block_size>>>(in, out);
  welford_per_thread<<<rows / 128, 128>>>(in, out);
  row_in_registers<<<rows / 8, 256>>>(in, out);
  return finish();
}
