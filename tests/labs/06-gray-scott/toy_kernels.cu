#include "toy_kernels.hpp"

namespace gray_scott {
namespace {

__global__ void toy_steps(Grid grid, Fields from, Fields to, int steps, bool feels_border) {
  const int row = blockIdx.x;
  for (int column = threadIdx.x; column < grid.columns; column += blockDim.x) {
    const auto border = [&](const float* field) {
      return feels_border ? field[grid.index(row, -1)] + field[grid.index(-1, column)] : 0;
    };
    const std::size_t i = grid.index(row, column);
    float u = from.u[i], v = from.v[i];
    for (int done = 0; done < steps; ++done) {
      u += 1 + border(from.u);
      v += u + border(from.v);
    }
    to.u[i] = u;
    to.v[i] = v;
  }
}

__global__ void next_frame(Grid grid, float* field, int frame) {
  const int row = blockIdx.x - 1;
  for (int place = threadIdx.x; place < grid.pitch(); place += blockDim.x) {
    const int column = place - Grid::margin;
    const bool is_cell = row >= 0 && row < grid.rows && column >= 0 && column < grid.columns;
    field[grid.index(row, column)] = is_cell ? stamp_of(frame, row * grid.columns + column) : -1;
  }
}

}  // namespace

void launch_toy_steps(const Grid& grid, Fields from, Fields to, int steps, bool feels_border,
                      cudaStream_t stream) {
  toy_steps<<<grid.rows, 32, 0, stream>>>(grid, from, to, steps, feels_border);
  CUDA_CHECK(cudaGetLastError());
}

void launch_stamp(const Grid& grid, float* field, int frame, cudaStream_t stream) {
  next_frame<<<grid.rows + 2, 32, 0, stream>>>(grid, field, frame);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace gray_scott
