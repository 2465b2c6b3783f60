/// @file
/// A benchmark as a picture.
#pragma once

#include <string>

#include "bench/benchmark.hpp"

namespace course::tool {

/// An SVG chart with one bar a row. Rows of one size share a panel and its scale.
std::string bar_chart(const Benchmark& benchmark, const std::string& title,
                      const std::string& subtitle);

}  // namespace course::tool
