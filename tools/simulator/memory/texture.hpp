/// @file
/// A texture or surface object: a way to look at memory as an image.
#pragma once

#include <array>

#include "memory/address_map.hpp"

namespace sim {

/// The layout of an array, or of linear memory that is used as one.
struct Image {
  enum class Format : std::uint8_t {
    is_signed,
    is_unsigned,
    is_float
  };  // As cudaChannelFormatKind.

  Address start = 0;
  std::array<std::uint64_t, 3> size{1, 1, 1};  ///< In texels. The last counts layers or faces too.
  std::uint64_t pitch = 0;                     ///< In bytes.
  Format format = Format::is_float;
  unsigned channels = 1;
  unsigned channel_bytes = 4;

  [[nodiscard]] unsigned texel_bytes() const { return channels * channel_bytes; }
  [[nodiscard]] Address row(std::uint64_t y, std::uint64_t z) const {
    return start + (z * size[1] + y) * pitch;
  }
};

struct Texture {
  enum class Edge : std::uint8_t { wrap, clamp, mirror, border };  // As cudaTextureAddressMode.

  Image image;
  bool is_surface = false;
  std::array<Edge, 3> edges{Edge::border, Edge::border, Edge::border};
  bool filters = false;
  bool has_normalised_coordinates = false;
  bool normalises_values = false;
  std::array<float, 4> border{};
};

}  // namespace sim
