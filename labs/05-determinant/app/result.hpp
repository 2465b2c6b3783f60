/// @file
/// Reading a Determinant: what it comes to, and whether to believe it.
#pragma once

#include "app/matrix.hpp"

#include <string>

namespace determinant {

/// Returns the value to `digits` significant digits, such as "-64" or "5.515e+2053".
std::string value_text(const Determinant& result, int digits);

/// Returns such a text as "sign -1 and log10|det| 1.806179974".
std::string describe(const Determinant& result);

/// Returns whether an element grew past the largest number on the way to `result`.
bool has_overflowed(const Determinant& result);

/// Returns whether the two have one sign, and logarithms within `tolerance`. NaN agrees with
/// nothing.
bool agree(const Determinant& one, const Determinant& other, double tolerance);

/// Returns `n * epsilon * max |a|`. A pivot of at most that may be nothing but rounding error.
template <typename Real>
double noise_level(const Matrix& matrix);

}  // namespace determinant
