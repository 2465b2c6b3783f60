// Takes the softmax of each row of a matrix.
#include "../inputs.hpp"

constexpr int rows = 8192, columns = 512;

__device__ float warp_maximum(float value) {
  for (int half = 16; half > 0; half /= 2) value = fmaxf(value, __shfl_xor_sync(~0u, value, half));
  return value;
}

__device__ float warp_sum(float value) {
  for (int half = 16; half > 0; half /= 2) value += __shfl_xor_sync(~0u, value, half);
  return value;
}

__global__ void thread_per_row(const float* in, float* out) {
  const int first = (blockIdx.x * blockDim.x + threadIdx.x) * columns;
  float largest = -INFINITY, sum = 0;
  for (int i = first; i < first + columns; ++i) largest = fmaxf(largest, in[i]);
  for (int i = first; i < first + columns; ++i) sum += expf(in[i] - largest);
  for (int i = first; i < first + columns; ++i) out[i] = expf(in[i] - largest) / sum;
}

__global__ void warp_per_row(const float* in, float* out) {
  const int first = (blockIdx.x * blockDim.x + threadIdx.x) / 32 * columns, lane = threadIdx.x % 32;
  float largest = -INFINITY, sum = 0;
  for (int i = lane; i < columns; i += 32) largest = fmaxf(largest, in[first + i]);
  largest = warp_maximum(largest);
  for (int i = lane; i < columns; i += 32) sum += expf(in[first + i] - largest);
  sum = warp_sum(sum);
  for (int i = lane; i < columns; i += 32) out[first + i] = expf(in[first + i] - largest) / sum;
}

__global__ void thread_per_value(const float* in, float* out) {
  constexpr int warps = columns / 32;
  __shared__ float maxima[warps], sums[warps];
  const int i = blockIdx.x * columns + threadIdx.x, warp = threadIdx.x / 32,
            lane = threadIdx.x % 32;
  const float value = in[i], largest = warp_maximum(value);
  if (lane == 0) maxima[warp] = largest;
  __syncthreads();  // Every warp reads every maximum.
  const float weight = expf(value - warp_maximum(maxima[lane % warps])), sum = warp_sum(weight);
  if (lane == 0) sums[warp] = sum;
  __syncthreads();  // Every warp reads every sum.
  out[i] = weight / warp_sum(lane < warps ? sums[lane] : 0);
}

int main() {
  float *in = uniform<float>(rows * columns, 8), *out = zeros<float>(rows * columns);
  thread_per_row<<<rows / 64, 64>>>(in, out);
  warp_per_row<<<rows / 4, 128>>>(in, out);
  thread_per_value<<<rows, columns>>>(in, out);
  return finish();
}
