/// @file
/// The tasks that can draw a picture.
#pragma once

#include "julia.hpp"

#include <course/device_buffer.hpp>

#include <array>

namespace julia {

/// One way to draw.
struct Version {
  const char* name;   ///< What `--task` and the benchmark call it.
  Renderer renderer;  ///< The function that does it.
};

/// The student's versions, in the order of their tasks.
inline constexpr std::array<Version, 2> versions{
    {{"render", render}, {"render-fast", render_fast}}};

/// Draws one pixel with `version`, which also loads its kernel onto the device.
/// @return False if its task is not started.
inline bool warm_up(const Version& version) {
  course::DeviceBuffer<Rgba> pixel(1);
  try {
    version.renderer(View{1, 1}, pixel.data());
  } catch (const course::NotStarted&) {
    return false;
  }
  CUDA_CHECK(cudaDeviceSynchronize());
  return true;
}

}  // namespace julia
