/// @file
/// Splits PTX into words, strings and punctuation, and reads the values of those tokens.
#pragma once

#include <cstddef>
#include <string_view>

#include "ptx/syntax.hpp"

namespace sim::ptx {

/// A cursor over PTX text. A word keeps its dots, so `ld.global.f32` and `%tid.x` are one token.
/// A directive does not: `.reg.b16` is two.
class Lexer {
 public:
  explicit Lexer(std::string_view text);

  /// The current token; empty at the end of the text.
  [[nodiscard]] std::string_view peek() const { return token_; }

  /// Returns the current token and moves on. Fails at the end of the text.
  std::string_view take();

  /// Moves on if the current token is `wanted`.
  bool accept(std::string_view wanted);

  /// Moves on, and fails unless the current token was `wanted`.
  void expect(std::string_view wanted);

  /// @throws Unsupported with the position and `problem`.
  [[noreturn]] void fail(std::string_view problem) const;

 private:
  void skip_blanks_and_comments();
  void advance();

  std::string_view text_;
  std::string_view token_;
  std::size_t position_ = 0;
  std::size_t line_ = 1;
};

/// Reads `12`, `0x1F`, `017`, `0b11`, `4U`, `0f3F800000`, `0d3FF0000000000000` or `1.5`.
std::optional<Number> read_number(std::string_view token, bool negative);

/// Reads a token in quotes. nvcc writes the bytes of accented letters as octal escapes.
std::string read_string(std::string_view token);

}  // namespace sim::ptx
