#include <formats/volume.hpp>

#include <formats/nifti.hpp>
#include <formats/text_file.hpp>

#include <course/input_error.hpp>
#include <course/memory.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace formats {
namespace {

constexpr double min_voxel_size = 1e-6;
constexpr double max_voxel_size = 1e6;

/// Reads the `count` numbers that `path` must hold, which are `what`, and passes each to `take`.
/// Returns the place of the last.
template <typename Take>
std::string read_exactly(const std::string& path, std::size_t count, const std::string& what,
                         Take take) {
  TextFile file(path);
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<std::string> word = file.next_word();
    if (!word) {
      file.fail(fmt::format("too few values: the file ends after {} of the {} {}", i, count, what));
    }
    take(file.to_number<float>(*word));
  }
  std::string place = file.place();
  if (const std::optional<std::string> word = file.next_word()) {
    file.to_number<float>(*word);  // If it is not even a number, say that.
    file.fail(fmt::format("too many values: the file goes on after the {} {}", count, what));
  }
  return place;
}

Volume read_shape(const std::string& info, const VolumeLimits& limits) {
  std::vector<double> numbers;
  const std::string place = read_exactly(info, 6, "numbers nx ny nz dx dy dz",
                                         [&](double number) { numbers.push_back(number); });
  return empty_volume({numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]},
                      limits, place);
}

}  // namespace

Volume empty_volume(const std::array<double, 3>& sides, const std::array<double, 3>& voxel_sizes,
                    const VolumeLimits& limits, const std::string& where) {
  const auto reject = [&](const std::string& cause) {
    throw course::InputError(where + ": " + cause);
  };
  // The tests are so written that NaN fails them.
  for (int axis = 0; axis < 3; ++axis) {
    if (!(sides[axis] >= 1 && sides[axis] == std::floor(sides[axis]))) {
      reject(fmt::format("n{} is {:g}, but must be a whole number of voxels, 1 or more",
                         "xyz"[axis], sides[axis]));
    }
    if (!(voxel_sizes[axis] >= min_voxel_size && voxel_sizes[axis] <= max_voxel_size)) {
      reject(fmt::format("the voxel size d{} is {:g}, but must be from {:g} to {:g}", "xyz"[axis],
                         voxel_sizes[axis], min_voxel_size, max_voxel_size));
    }
  }
  const auto [nx, ny, nz] = sides;
  if (std::max({nx, ny, nz}) > limits.max_side || nx * ny * nz > limits.max_voxels) {
    reject(fmt::format(
        "a volume of {:g}x{:g}x{:g} is too large: the limit is {} voxels, and {} a side", nx, ny,
        nz, limits.max_voxels, limits.max_side));
  }
  Volume volume{{static_cast<int>(nx), static_cast<int>(ny), static_cast<int>(nz)},
                {static_cast<float>(voxel_sizes[0]), static_cast<float>(voxel_sizes[1]),
                 static_cast<float>(voxel_sizes[2])}};
  // The values, which take twice their size while they grow, and the network.
  course::require_host_memory(3 * sizeof(float) * voxel_count(volume),
                              fmt::format("{}: a volume of {}x{}x{}", where, nx, ny, nz).c_str());
  return volume;
}

Volume read_volume(const Source& source, const VolumeLimits& limits) {
  if (source.files.size() == 1) return read_nifti(source.files[0], limits);
  Volume volume = read_shape(source.files[0], limits);
  // The vector grows with what is really there, whatever the header claims.
  read_exactly(source.files[1], voxel_count(volume),
               fmt::format("voxels of {}", fmt::join(volume.sides, "x")),
               [&](double number) { volume.values.push_back(static_cast<float>(number)); });
  return volume;
}

void write_values(course::OutputFile& file, const std::vector<float>& values) {
  constexpr std::size_t chunk_bytes = 1 << 16;
  std::string text;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const bool is_last = i + 1 == values.size();
    text += fmt::format("{}{}", values[i], is_last ? '\n' : ' ');
    if (text.size() < chunk_bytes && !is_last) continue;
    file.write(text.data(), text.size());
    text.clear();
  }
}

}  // namespace formats
