/// @file
/// Reading numbers that white space keeps apart, from a text file as people save it.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>

namespace reduction {

/// Reads a file of any size a number at a time, the same in every locale. It skips a byte-order
/// mark, and takes any of the three ways to end a line.
class NumberReader {
 public:
  /// Opens `path`.
  /// @throws course::InputError if it cannot be read.
  explicit NumberReader(std::string path);

  /// Returns the next number, which may be NaN, or nothing at the end of the file.
  /// @throws course::InputError, naming the line and the cause, if what comes next is no number
  ///   that a float can hold.
  std::optional<double> next();

  /// Returns the file and the line of the last number, as in "scan.asc:12".
  std::string place() const;

 private:
  int next_letter();
  std::string next_word();
  [[noreturn]] void reject(const std::string& word, const std::string& cause) const;

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  int last_letter_ = EOF;
  long line_ = 1;
  long line_of_word_ = 1;
};

}  // namespace reduction
