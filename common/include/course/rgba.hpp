/// @file
/// One pixel.
#pragma once

#include <cstdint>

namespace course {

/// A colour, from 0 to 255 a channel. Its alignment lets a thread store it with one instruction
/// in place of four.
struct alignas(4) Rgba {
  std::uint8_t red;    ///< Red.
  std::uint8_t green;  ///< Green.
  std::uint8_t blue;   ///< Blue.
  std::uint8_t alpha;  ///< Opacity: 255 is opaque.
};

}  // namespace course
