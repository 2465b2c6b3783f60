// Convolves a padded image with a 7 by 7 filter.
#include "../inputs.hpp"

constexpr int width = 2048, height = 1024, taps = 7, pitch = width + taps - 1, side = 16;

__constant__ float constant_filter[taps * taps];

__device__ float weighted_sum(const float* corner, int row_length, const float* filter) {
  float sum = 0;
  for (int y = 0; y < taps; ++y)
    for (int x = 0; x < taps; ++x) sum += corner[y * row_length + x] * filter[y * taps + x];
  return sum;
}

__global__ void filter_in_global(const float* in, const float* filter, float* out) {
  const int x = blockIdx.x * side + threadIdx.x, y = blockIdx.y * side + threadIdx.y;
  out[y * width + x] = weighted_sum(in + y * pitch + x, pitch, filter);
}

__global__ void filter_in_constant(const float* in, float* out) {
  const int x = blockIdx.x * side + threadIdx.x, y = blockIdx.y * side + threadIdx.y;
  out[y * width + x] = weighted_sum(in + y * pitch + x, pitch, constant_filter);
}

__global__ void image_in_shared(const float* in, float* out) {
  constexpr int tile_side = side + taps - 1;
  __shared__ float tile[tile_side * tile_side];
  const int left = blockIdx.x * side, top = blockIdx.y * side;
  for (int y = threadIdx.y; y < tile_side; y += side)
    for (int x = threadIdx.x; x < tile_side; x += side)
      tile[y * tile_side + x] = in[(top + y) * pitch + left + x];
  __syncthreads();  // A thread reads its neighbours' pixels.
  out[(top + threadIdx.y) * width + left + threadIdx.x] =
      weighted_sum(tile + threadIdx.y * tile_side + threadIdx.x, tile_side, constant_filter);
}

int main() {
  float *in = uniform<float>(pitch * (height + taps - 1)), *out = zeros<float>(width * height);
  float* filter = uniform<float>(taps * taps);
  cudaMemcpyToSymbol(constant_filter, filter, sizeof constant_filter, 0, cudaMemcpyDeviceToDevice);
  const dim3 grid(width / side, height / side), block(side, side);
  filter_in_global<<<grid, block>>>(in, filter, out);
  filter_in_constant<<<grid, block>>>(in, out);
  image_in_shared<<<grid, block>>>(in, out);
  return finish();
}
