// Two of everything where the budget allows, and the host's waits in place of the streams'.

#include "gray_scott.hpp"

#include <course/pinned_buffer.hpp>
#include <course/stream.hpp>

namespace gray_scott {

void move_overlapped(Simulation& simulation, const Film& film, FrameSink& sink) {
  const Grid g = film.grid;
  const size_t cells = g.frame_size();
  const int slots = film.budget >= 8 * cells ? 2 : 1;
  course::DeviceBuffer<float> device(slots * cells);
  course::PinnedBuffer<float> host(cells);
  course::Stream work, bus;
  const float* v = simulation.advance(work.get());
  for (int f = 0; f < film.frames; ++f) {
    float* slot = device.data() + f % slots * cells;
    CUDA_CHECK(cudaMemcpy2DAsync(slot, 4 * g.columns, v + g.index(0, 0), 4 * g.pitch(),
                                 4 * g.columns, g.rows, cudaMemcpyDefault, work.get()));
    work.synchronize();
    CUDA_CHECK(cudaMemcpyAsync(host.data(), slot, 4 * cells, cudaMemcpyDefault, bus.get()));
    if (f + 1 < film.frames) v = simulation.advance(work.get());
    bus.synchronize();
    sink.take(host.data());
  }
}

}  // namespace gray_scott
