// A tile in shared memory, the weights in constant memory, and the centre taken out once.

#include "gray_scott.hpp"

namespace gray_scott {

__constant__ Model constants;

__global__ void tiled(Grid g, Fields in, Fields out) {
  __shared__ float2 tile[18][18];
  const int x0 = blockIdx.x * 16, y0 = blockIdx.y * 16;
  for (int k = threadIdx.y * 16 + threadIdx.x; k < 18 * 18; k += 256) {
    const int y = y0 + k / 18 - 1, x = x0 + k % 18 - 1;
    if (y <= g.rows && x <= g.columns)
      tile[k / 18][k % 18] = {in.u[g.index(y, x)], in.v[g.index(y, x)]};
  }
  __syncthreads();
  const int x = x0 + threadIdx.x, y = y0 + threadIdx.y;
  if (x >= g.columns || y >= g.rows) return;
  float su = 0, sv = 0, total = 0;
  for (int k = 0; k < 9; ++k) {
    const float w = constants.weights[k / 3][k % 3];
    const float2 n = tile[threadIdx.y + k / 3][threadIdx.x + k % 3];
    su += w * n.x, sv += w * n.y, total += w;
  }
  const Model& m = constants;
  const auto [u, v] = tile[threadIdx.y + 1][threadIdx.x + 1];
  out.u[g.index(y, x)] =
      u + m.dt * (m.diffusion_u * (su - total * u) + m.feed - u * (m.feed + v * v));
  out.v[g.index(y, x)] =
      v + m.dt * (m.diffusion_v * (sv - total * v) + v * (u * v - m.feed - m.kill));
}

void step(const Model& model, const Grid& grid, Fields from, Fields to, cudaStream_t stream) {
  CUDA_CHECK(
      cudaMemcpyToSymbolAsync(constants, &model, sizeof model, 0, cudaMemcpyHostToDevice, stream));
  tiled<<<dim3((grid.columns + 15) / 16, (grid.rows + 15) / 16), dim3(16, 16), 0, stream>>>(
      grid, from, to);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace gray_scott
