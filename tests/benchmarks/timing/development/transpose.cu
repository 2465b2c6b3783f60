// Transposes a matrix.
#include "../inputs.hpp"

constexpr int n = 2560;

__global__ void strided_stores(const float* in, float* out) {
  const int x = blockIdx.x * 32 + threadIdx.x;
  for (int y = blockIdx.y * 32 + threadIdx.y; y < blockIdx.y * 32 + 32; y += 8)
    out[x * n + y] = in[y * n + x];
}

__global__ void strided_loads(const float* in, float* out) {
  const int x = blockIdx.x * 32 + threadIdx.x;
  for (int y = blockIdx.y * 32 + threadIdx.y; y < blockIdx.y * 32 + 32; y += 8)
    out[y * n + x] = in[x * n + y];
}

template <int width>
__device__ void through_tile(const float* in, float* out) {
  __shared__ float tile[32][width];
  for (int r = threadIdx.y; r < 32; r += 8)
    tile[r][threadIdx.x] = in[(blockIdx.y * 32 + r) * n + blockIdx.x * 32 + threadIdx.x];
  __syncthreads();  // A thread reads what other threads loaded.
  for (int r = threadIdx.y; r < 32; r += 8)
    out[(blockIdx.x * 32 + r) * n + blockIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][r];
}

__global__ void tiled(const float* in, float* out) { through_tile<32>(in, out); }

__global__ void tiled_padded(const float* in, float* out) { through_tile<33>(in, out); }

int main() {
  float *in = uniform<float>(n * n), *out = zeros<float>(n * n);
  const dim3 grid(n / 32, n / 32), block(32, 8);
  strided_stores<<<grid, block>>>(in, out);
  strided_loads<<<grid, block>>>(in, out);
  tiled<<<grid, block>>>(in, out);
  tiled_padded<<<grid, block>>>(in, out);
  return finish();
}
