#include "reduction.hpp"

#include <course/cuda_check.hpp>

// A two-dimensional grid, one flat loop, and doubles.
static __global__ void network(reduction::Shape s, const float* v, reduction::Rows rows,
                               float* net) {
  const int x = blockIdx.y * 8 + threadIdx.x, r = blockIdx.x * 8 + threadIdx.y;
  if (x >= s.nx || r >= rows.count) return;
  const int row = rows.first + r, i = row * s.nx + x;
  double total = 0;
  for (int j = 0; j < s.nx * s.ny * s.nz && v[i] > 0; j++) {
    if (j == i || isnan(v[j]) || v[j] <= 0) continue;
    const float d = norm3df(s.dx * (j % s.nx - x), s.dy * (j / s.nx % s.ny - row % s.ny),
                            s.dz * (j / s.nx / s.ny - row / s.ny));
    total += v[i] * v[j] / (d * d);
  }
  net[i] = total;
}

void reduction::network_by_thread(const Shape& s, const float* v, Rows rows, float* net) {
  network<<<dim3((rows.count + 7) / 8, (s.nx + 7) / 8), dim3(8, 8)>>>(s, v, rows, net);
  CUDA_CHECK(cudaGetLastError());
}
