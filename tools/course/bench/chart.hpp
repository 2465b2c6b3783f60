/// @file
/// A benchmark as a picture.
#pragma once

#include <string>

#include "bench/benchmark.hpp"

namespace course::tool {

/// An SVG chart: a plot of the rows that are points on curves, and then a bar for each of the
/// others. Bars of one size share a panel and its scale.
std::string chart_of(const Benchmark& benchmark, const std::string& title,
                     const std::string& subtitle);

}  // namespace course::tool
