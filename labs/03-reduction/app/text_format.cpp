#include "app/text_format.hpp"

#include <formats/text_file.hpp>

#include <fmt/format.h>

namespace reduction {
namespace {

/// Reads the `count` numbers that `path` must hold, which are `what`, and passes each to `take`.
/// Returns the place of the last.
template <typename Take>
std::string read_exactly(const std::string& path, std::size_t count, const std::string& what,
                         Take take) {
  support::TextFile file(path);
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

Shape read_shape(const std::string& info) {
  std::vector<double> numbers;
  const std::string place = read_exactly(info, 6, "numbers nx ny nz dx dy dz",
                                         [&](double number) { numbers.push_back(number); });
  return checked_shape({numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]},
                       place);
}

}  // namespace

Volume read_text_volume(const std::string& info, const std::string& asc) {
  Volume volume{read_shape(info), {}};
  // The vector grows with what is really there, whatever the header claims.
  read_exactly(asc, voxel_count(volume.shape), "voxels of " + size_name(volume.shape),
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

}  // namespace reduction
