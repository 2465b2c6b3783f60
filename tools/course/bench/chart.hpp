/// @file
/// A benchmark as a picture.
#pragma once

#include <string>

#include "bench/estimates.hpp"

namespace course::tool {

/// An SVG chart: a plot of the rows that are points on curves, and then a bar for each of the
/// others. Bars of one size share a panel and its scale.
std::string chart_of(const Benchmark& benchmark, const std::string& title,
                     const std::string& subtitle);

/// The same chart of `estimates`. Each has its previous best and the solution's times beside it.
std::string estimates_chart(const Estimates& estimates, const std::string& title);

/// The path, in a lab's folder, under which pages and decks show `recorded_chart`.
inline constexpr const char* recorded_chart_name = "pictures/recorded.svg";

/// The chart of the recorded times of the lab in `folder`.
std::string recorded_chart(const fs::path& folder, const std::string& title);

}  // namespace course::tool
