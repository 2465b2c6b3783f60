// Task 4: copies that overlap the steps. Its contract is in gray_scott.hpp.
// Check it with: ./course check gray-scott overlap

#include "gray_scott.hpp"

#include <course/cuda_check.hpp>
#include <course/device_buffer.hpp>
#include <course/event.hpp>
#include <course/pinned_buffer.hpp>
#include <course/stream.hpp>

#include <algorithm>

namespace gray_scott {
namespace {

// BEGIN SOLUTION: write a kernel here, if you want one.
/// Copies the cells of `field` to `frame`. cudaMemcpy2DAsync would do too, but holds the steps up
/// for longer.
__global__ void park_kernel(Grid grid, const float* __restrict__ field, float* __restrict__ frame) {
  const int row = blockIdx.x;
#pragma unroll 4
  for (int column = threadIdx.x; column < grid.columns; column += blockDim.x) {
    frame[std::size_t(row) * grid.columns + column] = field[grid.index(row, column)];
  }
}
// END SOLUTION

}  // namespace

void move_overlapped(Simulation& simulation, const Film& film, FrameSink& sink) {
  // BEGIN SOLUTION: compute in one stream and copy in another, with events between the two.
  // Three things go on at once:
  //
  //   computing stream:  the steps of frame f, which is then parked out of the next steps' way
  //   copying stream:    frame f - 1, from its parking place to a landing place on the host
  //   host:              the sink, with frame f - 2
  constexpr int lag = 2;
  constexpr int landings = lag + 1;
  const std::size_t cells = film.grid.frame_size(), bytes = cells * sizeof(float);
  // With two places, one copy can follow another with no gap.
  const int parking_places = std::min<std::size_t>(film.budget / bytes, 2);
  course::DeviceBuffer<float> parked(parking_places * cells);
  course::PinnedBuffer<float> landed(landings * cells);
  const course::Stream computing, copying;
  const course::Event is_parked, has_landed[landings];
  const auto landing_of = [&](int frame) { return landed.data() + frame % landings * cells; };
  const auto arrival_of = [&](int frame) { return has_landed[frame % landings].get(); };

  const auto queue = [&](int frame) {
    const float* const v = simulation.advance(computing.get());
    float* const place = parked.data() + frame % parking_places * cells;
    if (frame >= parking_places) {  // The last frame to park there must have left.
      CUDA_CHECK(cudaStreamWaitEvent(computing.get(), arrival_of(frame - parking_places)));
    }
    park_kernel<<<film.grid.rows, 256, 0, computing.get()>>>(film.grid, v, place);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaEventRecord(is_parked.get(), computing.get()));

    // The sink is done with this landing place, since it held frame - landings.
    CUDA_CHECK(cudaStreamWaitEvent(copying.get(), is_parked.get()));
    CUDA_CHECK(
        cudaMemcpyAsync(landing_of(frame), place, bytes, cudaMemcpyDeviceToHost, copying.get()));
    CUDA_CHECK(cudaEventRecord(arrival_of(frame), copying.get()));
  };

  for (int frame = -lag; frame < film.frames; ++frame) {
    if (frame + lag < film.frames) queue(frame + lag);
    if (frame < 0) continue;
    CUDA_CHECK(cudaEventSynchronize(arrival_of(frame)));
    sink.take(landing_of(frame));
  }
  // END SOLUTION
}

}  // namespace gray_scott
