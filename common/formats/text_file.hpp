/// @file
/// Reading numbers from a text file as people save it.
#pragma once

#include <formats/text.hpp>

#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace formats {

/// Reads a file of any size by words or by lines, the same in every locale. It skips a byte-order
/// mark, and takes any of the three ways to end a line. Every failure is a course::InputError that
/// names the file, the line and the cause.
class TextFile {
 public:
  /// Opens `path`.
  explicit TextFile(std::string path);

  /// Returns what comes between the next two stretches of white space, or nothing at the end.
  std::optional<std::string> next_word();

  /// Returns the next line that is not blank, without white space at its ends, or nothing.
  std::optional<std::string> next_line();

  /// Returns `word` as a number, which may be NaN.
  /// @tparam Real `float` or `double`. A number too large for it is refused.
  template <typename Real>
  double to_number(std::string_view word) const;

  /// Returns the line of the last word or line that was read, counted from 1.
  long line() const { return line_of_text_; }

  /// Returns the file and that line, as in "scan.asc:12".
  std::string place() const;

  /// Throws `cause`, after the place.
  [[noreturn]] void fail(const std::string& cause) const;

  /// Throws `cause`, after the file and an earlier `line`.
  [[noreturn]] void fail_at(long line, const std::string& cause) const;

  /// Throws `cause`, after the place and the start of `word`.
  [[noreturn]] void reject(std::string_view word, const std::string& cause) const;

 private:
  int next_letter();
  std::optional<std::string> read_until(bool (*is_end)(int letter));

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  int last_letter_ = EOF;
  long line_ = 1;
  long line_of_text_ = 1;
};

}  // namespace formats
