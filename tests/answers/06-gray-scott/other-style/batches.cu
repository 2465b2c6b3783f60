// Packs with a kernel, and copies the whole buffer each time, even when it is not full.

#include "gray_scott.hpp"

#include <course/pinned_buffer.hpp>

namespace gray_scott {

static __global__ void pack(Grid g, const float* field, float* slot) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x < g.columns) slot[size_t(blockIdx.y) * g.columns + x] = field[g.index(blockIdx.y, x)];
}

void move_in_batches(Simulation& simulation, const Film& film, FrameSink& sink) {
  const size_t cells = film.grid.frame_size();
  size_t room = film.budget / sizeof(float) / cells;
  if (room > size_t(film.frames)) room = film.frames;
  course::DeviceBuffer<float> device(room * cells);
  course::PinnedBuffer<float> host(room * cells);
  size_t held = 0;
  for (int f = 1; f <= film.frames; ++f) {
    const float* v = simulation.advance(0);
    pack<<<dim3(film.grid.columns / 128 + 1, film.grid.rows), 128>>>(
        film.grid, v, device.data() + held++ * cells);
    CUDA_CHECK(cudaGetLastError());
    if (held < room && f < film.frames) continue;
    device.copy_to(host.data());
    for (size_t i = 0; i < held; ++i) sink.take(&host[i * cells]);
    held = 0;
  }
}

}  // namespace gray_scott
