// Task 2: the colour of a count. Its contract is in julia.hpp.
// Check it with: ./course check julia colour
#pragma once

#include "julia.hpp"

#include <cstdint>

namespace julia {

// BEGIN SOLUTION: if you want a helper, make it a `__device__ inline` function here.
/// Returns a channel that is off up to 0 `degrees`, and rises evenly to full at 60.
__device__ inline std::uint8_t ramp(int degrees) { return min(max(degrees, 0), 60) * 255 / 60; }
// END SOLUTION

__device__ inline Rgba colour(int count) {
  // BEGIN SOLUTION: return white for a low count, and otherwise the colour of the count's hue.
  if (count <= last_white_count) return {255, 255, 255, 255};

  // A channel depends only on how far the hue is from its own: 0, 120 or 240 degrees. Written so,
  // every hue takes the same path, where a switch over six sectors would split the warp.
  const int hue = count % 360;
  return {ramp(abs(hue - 180) - 60), ramp(120 - abs(hue - 120)), ramp(120 - abs(hue - 240)), 255};
  // END SOLUTION
}

}  // namespace julia
