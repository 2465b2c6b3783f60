/// @file
/// Estimates against measurements, on logarithmic axes.
#pragma once

#include <string>
#include <vector>

#include "sets.hpp"

namespace course::timing {

/// Returns an SVG document. `sets` must hold at least one comparison.
std::string scatter_plot(const std::vector<Set>& sets, const std::string& card);

}  // namespace course::timing
