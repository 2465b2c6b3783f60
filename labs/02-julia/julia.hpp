/// @file
/// Lab 02, the Julia set: what a picture shows, and the contract of every task.
#pragma once

#include <course/not_started.hpp>
#include <course/rgba.hpp>

#include <cstddef>

/// Lab 02: drawing a Julia set.
namespace julia {

using course::Rgba;

/// A point has escaped once the square of its magnitude is greater than this.
inline constexpr float escape_threshold = 1000;

/// Counts up to and including this one are drawn white.
inline constexpr int last_white_count = 20;

/// A complex number.
struct Complex {
  float re;  ///< The real part.
  float im;  ///< The imaginary part.
};

/// What to draw. It is small and holds no pointers, so pass it to a kernel by value.
struct View {
  int width = 1024;          ///< Pixels across, from 1 to 65535.
  int height = 1024;         ///< Pixels down, from 1 to 65535. There are at most 2^28 in all.
  Complex c{-0.8f, 0.156f};  ///< What each step adds. Neither part is beyond 100 either way.
  Complex centre{0, 0};      ///< The point in the middle of the picture.
  float scale = 1.5f;        ///< The distance from the centre to the nearest edge.
  int iterations = 360;      ///< The largest count, at least 1.
};

/// Returns how many pixels `view` has.
__host__ __device__ inline std::size_t pixel_count(const View& view) {
  return static_cast<std::size_t>(view.width) * view.height;
}

/// Returns the distance between neighbouring pixels in the complex plane.
__host__ __device__ inline float pixel_size(const View& view) {
  const int shorter_side = view.width < view.height ? view.width : view.height;
  return view.scale / (0.5f * shorter_side);
}

/// Returns the point z where the pixel in column `x` and row `y` starts, given that `size` is
/// `pixel_size(view)`. Row 0 is on top, and the real part grows to the left.
__host__ __device__ inline Complex start_point(const View& view, int x, int y, float size) {
  return {view.centre.re + size * (0.5f * view.width - x),
          view.centre.im + size * (0.5f * view.height - y)};
}

/// Returns the point z where the pixel in column `x` and row `y` starts.
__host__ __device__ inline Complex start_point(const View& view, int x, int y) {
  return start_point(view, x, y, pixel_size(view));
}

/// Task 1, in escape_count.cuh: counts the steps that a point survives.
///
/// A step is `z = z * z + c`. The count is the number of steps completed before the one that makes
/// |z|^2 greater than #escape_threshold. So it is 0 if the very first step does, and reaching the
/// threshold exactly is not escaping.
///
/// @param z Where the point starts.
/// @param c What each step adds.
/// @param limit The most steps to take, 0 or more.
/// @return The count, or `limit` if the point survives that many steps.
__device__ inline int escape_count(Complex z, Complex c, int limit);

/// Task 2, in colour.cuh: gives a count its colour.
///
/// @param count An escape count, 0 or more.
/// @return White up to #last_white_count. After that, the HSV colour with a hue of `count` modulo
///   360 degrees and full saturation and value; red, green and blue may each be off by 1, so round
///   as you like. Alpha is always 255.
__device__ inline Rgba colour(int count);

/// Task 3, in render.cu: draws `view` on the device.
///
/// The pixel in column x and row y is the colour() of the escape_count() of its start_point(), with
/// `view.c` and a limit of `view.iterations`. The work goes into the default stream, and need not
/// be finished on return. Stores are coalesced: at most 7.5 sectors for 32 pixels.
///
/// @param view What to draw, at any size that View allows.
/// @param device_image Device memory for `pixel_count(view)` pixels, row by row from the top.
///   Every one of them is written, and nothing else.
/// @throws course::CudaError if the launch fails.
void render(const View& view, Rgba* device_image);

/// Any function with the contract of render().
using Renderer = void (*)(const View& view, Rgba* device_image);

/// Where the device's time went.
struct Timings {
  float kernel_ms;  ///< Milliseconds of drawing.
  float copy_ms;    ///< Milliseconds of copying the picture to the host.
};

/// Task 4, in timing.cu: draws `view` into host memory, and times the two halves of that job.
///
/// It allocates a picture on the device, calls `renderer` once, and copies the picture straight to
/// `host_image`. Both times come from CUDA events that you create and record yourself:
/// course::EventTimer and course::median_ms() would do the task for you, so using either fails it.
/// Every allocation and event is released on the way out, even if `renderer` throws.
///
/// @param renderer What draws the picture. It may return before its kernel has run.
/// @param view What to draw.
/// @param host_image Host memory for `pixel_count(view)` pixels, complete on return.
/// @return The time of the renderer's device work alone, and of the copy alone.
/// @throws course::CudaError if a CUDA call fails, and whatever `renderer` throws.
Timings time_render(Renderer renderer, const View& view, Rgba* host_image);

/// Task 5, the challenge, in render_fast.cu: does what render() does, in fewer instructions.
///
/// The whole contract of render() holds. The handout gives the budget of instructions.
///
/// @param view What to draw.
/// @param device_image Device memory for `pixel_count(view)` pixels, row by row from the top.
/// @throws course::CudaError if the launch fails.
void render_fast(const View& view, Rgba* device_image);

}  // namespace julia
