// Finds the edges in a padded image with the Sobel operator.
#include "../inputs.hpp"

constexpr int side = 2048, pitch = side + 2, tile = 16, strip = 8;

__device__ float edge_strength(const float* corner, int stride) {
  const float *top = corner, *middle = top + stride, *bottom = middle + stride;
  const float across = top[2] - top[0] + 2 * (middle[2] - middle[0]) + bottom[2] - bottom[0];
  const float down = bottom[0] - top[0] + 2 * (bottom[1] - top[1]) + bottom[2] - top[2];
  return sqrtf(across * across + down * down);
}

__global__ void warps_down_columns(const float* image, float* edges) {
  const int y = blockIdx.x * blockDim.x + threadIdx.x, x = blockIdx.y * blockDim.y + threadIdx.y;
  edges[y * side + x] = edge_strength(image + y * pitch + x, pitch);
}

__global__ void warps_along_rows(const float* image, float* edges) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  edges[y * side + x] = edge_strength(image + y * pitch + x, pitch);
}

__global__ void shared_tile(const float* image, float* edges) {
  constexpr int padded = tile + 2;
  __shared__ float staged[padded * padded];
  const int left = blockIdx.x * tile, top = blockIdx.y * tile;
  for (int i = threadIdx.y * tile + threadIdx.x; i < padded * padded; i += tile * tile)
    staged[i] = image[(top + i / padded) * pitch + left + i % padded];
  __syncthreads();  // Each window holds pixels that other threads loaded.
  edges[(top + threadIdx.y) * side + left + threadIdx.x] =
      edge_strength(staged + threadIdx.y * padded + threadIdx.x, padded);
}

__global__ void strip_per_thread(const float* __restrict__ image, float* __restrict__ edges) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, top = blockIdx.y * strip;
  const float* corner = image + top * pitch + x;
#pragma unroll
  for (int row = 0; row < strip; ++row)
    edges[(top + row) * side + x] = edge_strength(corner + row * pitch, pitch);
}

int main() {
  float *image = uniform<float>(pitch * pitch), *edges = zeros<float>(side * side);
  warps_down_columns<<<dim3(side / 32, side / 8), dim3(32, 8)>>>(image, edges);
  warps_along_rows<<<dim3(side / 32, side / 8), dim3(32, 8)>>>(image, edges);
  shared_tile<<<dim3(side / tile, side / tile), dim3(tile, tile)>>>(image, edges);
  strip_per_thread<<<dim3(side / 128, side / strip), 128>>>(image, edges);
  return finish();
}
