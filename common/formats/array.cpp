#include <formats/array.hpp>

#include <formats/readers.hpp>

#include <algorithm>
#include <numeric>

namespace formats {

Array read_array(const std::string& path, const Needs& needs) {
  InputFile file(path);
  if (is_npy(file)) return read_npy(file, needs);
  TextFile text(std::move(file), needs.max_side);
  return read_table(text, needs);
}

double value_count(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), 1.0, std::multiplies<>());
}

Array transposed(Array array) {
  std::reverse(array.shape.begin(), array.shape.end());
  std::vector<double> values(array.values.size());
  for (std::size_t from = 0; from < values.size(); ++from) {
    std::size_t to = 0, rest = from;
    for (const std::size_t side : array.shape) {  // The fastest axis becomes the slowest.
      to = to * side + rest % side;
      rest /= side;
    }
    values[to] = array.values[from];
  }
  array.values = std::move(values);
  return array;
}

}  // namespace formats
