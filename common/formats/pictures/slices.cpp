#include <formats/pictures/slices.hpp>

#include <course/png.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace formats {
namespace {

using course::Rgba;

constexpr int most_slices = 5;
constexpr int longer_side = 192;
constexpr int shortest_side = 16;
constexpr int gap = 6;

std::uint8_t channel(double share) {
  return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0, 1.0)));
}

Rgba grey(double share) { return {channel(share), channel(share), channel(share), 255}; }

Rgba heat(double share) {
  const double level = 3 * std::sqrt(share);  // The root keeps the small values in sight.
  return {channel(level), channel(level - 1), channel(level - 2), 255};
}

struct Band {
  const std::vector<float>& values;
  Rgba (*colour)(double share);
};

}  // namespace

void write_slices(const std::string& path, const Volume& volume, const std::vector<float>& result) {
  const auto [nx, ny, nz] = volume.sides;
  const double across = nx * volume.voxel_sizes[0];
  const double up = ny * volume.voxel_sizes[1];
  const auto pixels_for = [&](double length) {
    return std::max(shortest_side, static_cast<int>(longer_side * length / std::max(across, up)));
  };
  const int tile_width = pixels_for(across);
  const int tile_height = pixels_for(up);
  const int slices = std::min(most_slices, nz);
  const int width = slices * (tile_width + gap) + gap;
  const int height = 2 * (tile_height + gap) + gap;
  std::vector<Rgba> pixels(width * height, Rgba{255, 255, 255, 255});

  int top = gap;
  for (const Band band : {Band{volume.values, grey}, Band{result, heat}}) {
    double largest = 0;
    for (const float value : band.values) largest = std::fmax(largest, value);
    for (int slice = 0; slice < slices; ++slice) {
      const int z = (slice + 1) * nz / (slices + 1);
      const int left = gap + slice * (tile_width + gap);
      for (int pixel = 0; pixel < tile_width * tile_height; ++pixel) {
        const int column = pixel % tile_width;
        const int row = pixel / tile_width;
        const int x = column * nx / tile_width;
        const int y = ny - 1 - row * ny / tile_height;
        const float value = band.values[(z * ny + y) * nx + x];
        pixels[(top + row) * width + left + column] = band.colour(value > 0 ? value / largest : 0);
      }
    }
    top += tile_height + gap;
  }
  course::write_png(path, pixels.data(), width, height);
}

}  // namespace formats
