/// @file
/// One number, as programs and people write it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace formats {

/// What the way a number is written shows about its file's decimal mark.
enum class Spelling : std::uint8_t {
  whole,           ///< `12` shows nothing, and may be a label.
  unmarked,        ///< `1e3` and `nan` show nothing.
  point,           ///< `1.5` and `1,200,000` show a decimal point.
  comma,           ///< `1,5` and `1.200,5` show a decimal comma.
  doubtful_point,  ///< `1.200` is 1.2, or 1200 in a file with decimal commas.
  doubtful_comma,  ///< `1,200` is 1.2, or 1200 in a file with decimal points.
  out_of_range     ///< `1e999` has no value as a double.
};

/// A number that was read from text.
struct Number {
  double value;       ///< A doubtful mark is taken as a decimal one.
  Spelling spelling;  ///< How it was written.
};

/// Returns `word` as a number, the same in every locale, or nothing if it is none. It takes marks
/// between thousands, Fortran's `1.5D+02` and `1.5-102`, `inf`, `nan`, and R's `NA` for NaN.
std::optional<Number> parse_number(std::string_view word);

}  // namespace formats
