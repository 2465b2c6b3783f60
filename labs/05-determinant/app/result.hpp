/// @file
/// Reading a Determinant: what it comes to, and whether to believe it.
#pragma once

#include "app/matrix.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace determinant {

/// Returns the value to `digits` significant digits, such as "-64" or "5.515e+2053".
inline std::string value_text(const Determinant& result, int digits) {
  if (result.sign == 0) return "0";
  if (std::abs(result.log10_abs) < 300) {
    return fmt::format("{:.{}g}", result.sign * std::pow(10, result.log10_abs), digits);
  }
  // No double holds it. Half a last digit is added, since 9.9999... is about to round to 10.
  const double exponent =
      std::floor(result.log10_abs - std::log10(1 - 0.5 * std::pow(10, -digits)));
  return fmt::format("{:.{}g}e{:+.0f}",
                     result.sign * std::fmax(1, std::pow(10, result.log10_abs - exponent)), digits,
                     exponent);
}

/// Returns such a text as "sign -1 and log10|det| 1.806179974".
inline std::string describe(const Determinant& result) {
  return fmt::format("sign {} and log10|det| {:.12g}", result.sign, result.log10_abs);
}

/// Returns whether an element grew past the largest number on the way to `result`.
inline bool has_overflowed(const Determinant& result) { return !(result.log10_abs < INFINITY); }

/// Returns whether the two have one sign, and logarithms within `tolerance`. NaN agrees with
/// nothing.
inline bool agree(const Determinant& one, const Determinant& other, double tolerance) {
  return one.sign == other.sign && (one.log10_abs == other.log10_abs ||
                                    std::abs(one.log10_abs - other.log10_abs) <= tolerance);
}

/// Returns `n * epsilon * max |a|`. A pivot of at most that may be nothing but rounding error.
template <typename Real>
double noise_level(const Matrix& matrix) {
  return matrix.n * double{std::numeric_limits<Real>::epsilon()} * largest_magnitude(matrix);
}

}  // namespace determinant
