/// @file
/// Reading an array of numbers from a table in text, or from NumPy's `.npy`. docs/students/files.md
/// says what is read.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

/// The file formats that the labs' programs share.
namespace formats {

/// The length of each axis of an array.
using Shape = std::vector<std::size_t>;

/// Numbers with a shape.
struct Array {
  Shape shape;                 ///< A table has its rows and columns, unless it gives its own sizes.
  std::vector<double> values;  ///< The last axis changes fastest.
  char separator = 0;  ///< What kept a table's cells apart, with `' '` for white space; or 0.
  std::string note{};  ///< A line for standard error on what was passed over, or empty.
};

/// What a program needs of an array. The reader stops early at a file that is too large, and passes
/// over a heading of numbers only if the table does not fit with it.
struct Needs {
  std::size_t max_values;             ///< The most values.
  std::size_t max_side = max_values;  ///< The most rows or columns.
  bool may_be_ragged = false;  ///< Whether rows may differ in length. Then the shape has one axis.
  /// Returns why the program cannot use that shape, or an empty text if it can.
  std::function<std::string(const Shape&)> misfit = [](const Shape&) { return ""; };
  /// Returns why it cannot use that value, as in "is negative", or null if it can.
  std::function<const char*(double)> objection = [](double) { return nullptr; };
  /// Returns why there is no room for rows of that length, or an empty text if there is.
  std::function<std::string(std::size_t)> lack_of_room = [](std::size_t) { return ""; };
};

/// Reads the array in the file `path`, which may be packed by gzip.
/// @throws course::InputError, naming the place and the cause, if it is damaged, could mean two
///   things, or does not meet `needs`.
Array read_array(const std::string& path, const Needs& needs);

/// Returns how many values an array of `shape` has, as a double since a header may claim any.
double value_count(const Shape& shape);

/// Returns `array` with its axes in the opposite order.
Array transposed(Array array);

}  // namespace formats
