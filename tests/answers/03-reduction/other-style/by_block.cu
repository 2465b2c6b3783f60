#include "block_sum.cuh"

#include <course/cuda_check.hpp>

static __constant__ int sides[3];
static __constant__ float sizes[3];

// Full blocks whatever the volume, no early return, and a whole row for a thread at a time.
static __global__ void network(const float* v, int first, float* net) {
  const int i = first + blockIdx.x;
  float total = 0;
  for (int row = threadIdx.x; row < sides[1] * sides[2]; row += blockDim.x) {
    float row_d2 = 0;
    for (int axis = 1, a = i / sides[0], b = row; axis < 3;
         a /= sides[axis], b /= sides[axis], axis++) {
      const float d = sizes[axis] * (a % sides[axis] - b % sides[axis]);
      row_d2 += d * d;
    }
    for (int j = row * sides[0], x = -(i % sides[0]); j < (row + 1) * sides[0]; j++, x++) {
      const float d = sizes[0] * x;
      if (j != i) total += fmaxf(v[i], 0) * fmaxf(v[j], 0) / (row_d2 + d * d);
    }
  }
  total = reduction::block_sum(total);
  if (threadIdx.x == 0) net[i] = total;
}

void reduction::network_by_block(const Shape& s, const float* v, Rows rows, float* net) {
  int threads;
  CUDA_CHECK(cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerBlock, 0));
  CUDA_CHECK(cudaMemcpyToSymbol(sides, &s.nx, sizeof sides));
  CUDA_CHECK(cudaMemcpyToSymbol(sizes, &s.dx, sizeof sizes));
  network<<<rows.count * s.nx, threads>>>(v, rows.first * s.nx, net);
  CUDA_CHECK(cudaGetLastError());
}
