// Task 4: timing with events. Its contract is in julia.hpp.
// Check it with: ./course check julia timing

#include "julia.hpp"

#include <course/cuda_check.hpp>
#include <course/device_buffer.hpp>

namespace julia {
namespace {

// TODO: if you want a helper, such as a class that owns an event, put it here.

}  // namespace

Timings time_render(Renderer renderer, const View& view, Rgba* host_image) {
  // TODO: allocate, draw and copy back, with events around the drawing and the copy.
  course::not_started();
}

}  // namespace julia
