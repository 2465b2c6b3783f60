/// @file
/// A volume in host memory, and the limits on one.
#pragma once

#include "reduction.hpp"

#include <cfloat>
#include <cmath>
#include <string>
#include <vector>

namespace reduction {

/// A scan, or anything like one.
struct Volume {
  Shape shape;                ///< Its size.
  std::vector<float> values;  ///< One for each voxel.
};

/// Returns such a text as "33x41x25".
std::string size_name(const Shape& shape);

/// Returns whether `value` is infinite, or would be as a float.
inline bool is_too_large(double value) { return std::abs(value) > FLT_MAX; }

/// Throws course::InputError, starting with `where`, if floats cannot hold the volume's network.
void require_float_range(const Volume& volume, const std::string& where);

/// Returns a small made-up head: a bright shell, a dim inside and a few spots, on zeros.
Volume make_phantom();

}  // namespace reduction
