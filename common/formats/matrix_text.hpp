/// @file
/// What the readers of both file formats share: lines, values and the limits on a matrix.
#pragma once

#include <formats/matrix.hpp>
#include <formats/text_file.hpp>

#include <vector>

namespace formats {

/// A text file that holds a matrix. Every failure names its line.
class MatrixText : public TextFile {
 public:
  /// Opens `path`.
  MatrixText(std::string path, MatrixLimits limits);

  /// Returns the next line that is neither blank nor a comment, or nothing at the end.
  std::optional<std::string> next_data_line();

  /// Returns `word` as an element, which is finite.
  double to_element(std::string_view word) const;

  /// Returns `side` as an `int`, unless such a matrix is over the limit or too large for memory.
  int admit_side(double side) const;

 private:
  MatrixLimits limits_;
};

/// Returns whether `line`, which is not empty, is a comment: one starts with `%` or `#`.
bool is_comment(std::string_view line);

/// Returns the parts of `line` that white space keeps apart.
std::vector<std::string_view> words_of(std::string_view line);

}  // namespace formats
