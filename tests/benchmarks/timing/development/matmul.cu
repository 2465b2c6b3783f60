// Multiplies two matrices.
#include "../inputs.hpp"

constexpr int n = 1024, depth = 256;

__device__ void dot(const float* a, const float* b, float* c, int row, int column) {
  float sum = 0;
  for (int k = 0; k < depth; ++k) sum += a[row * depth + k] * b[k * n + column];
  c[row * n + column] = sum;
}

__global__ void uncoalesced(const float* a, const float* b, float* c) {
  dot(a, b, c, blockIdx.x * 32 + threadIdx.x, blockIdx.y * 8 + threadIdx.y);
}

__global__ void coalesced(const float* a, const float* b, float* c) {
  dot(a, b, c, blockIdx.y * 8 + threadIdx.y, blockIdx.x * 32 + threadIdx.x);
}

template <int m>
__device__ void tiles(const float* a, const float* b, float* c) {
  __shared__ float left[16 * m][16], right[16][16 * m];
  const int x = threadIdx.x, y = threadIdx.y, top = blockIdx.y * 16 * m,
            first = blockIdx.x * 16 * m;
  float sums[m][m] = {};
  for (int start = 0; start < depth; start += 16) {
    for (int i = 0; i < m; ++i) {
      left[y + 16 * i][x] = a[(top + y + 16 * i) * depth + start + x];
      right[y][x + 16 * i] = b[(start + y) * n + first + x + 16 * i];
    }
    __syncthreads();  // The tiles are whole before they are read.
#pragma unroll
    for (int k = 0; k < 16; ++k)
      for (int i = 0; i < m; ++i)
        for (int j = 0; j < m; ++j) sums[i][j] += left[y + 16 * i][k] * right[k][x + 16 * j];
    __syncthreads();  // The tiles are read before the next ones replace them.
  }
  for (int i = 0; i < m; ++i)
    for (int j = 0; j < m; ++j) c[(top + y + 16 * i) * n + first + x + 16 * j] = sums[i][j];
}

__global__ void shared_tiles(const float* a, const float* b, float* c) { tiles<1>(a, b, c); }

__global__ void register_tiles(const float* a, const float* b, float* c) { tiles<4>(a, b, c); }

int main() {
  float *a = uniform<float>(n * depth), *b = uniform<float>(depth * n), *c = zeros<float>(n * n);
  uncoalesced<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(a, b, c);
  coalesced<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(a, b, c);
  shared_tiles<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(a, b, c);
  register_tiles<<<dim3(n / 64, n / 64), dim3(16, 16)>>>(a, b, c);
  return finish();
}
