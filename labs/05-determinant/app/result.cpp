#include "app/result.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace determinant {

std::string value_text(const Determinant& result, int digits) {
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

std::string describe(const Determinant& result) {
  return fmt::format("sign {} and log10|det| {:.12g}", result.sign, result.log10_abs);
}

bool has_overflowed(const Determinant& result) { return !(result.log10_abs < INFINITY); }

bool agree(const Determinant& one, const Determinant& other, double tolerance) {
  return one.sign == other.sign && (one.log10_abs == other.log10_abs ||
                                    std::abs(one.log10_abs - other.log10_abs) <= tolerance);
}

template <typename Real>
double noise_level(const Matrix& matrix) {
  return matrix.n * double{std::numeric_limits<Real>::epsilon()} * largest_magnitude(matrix);
}

template double noise_level<float>(const Matrix&);
template double noise_level<double>(const Matrix&);

}  // namespace determinant
