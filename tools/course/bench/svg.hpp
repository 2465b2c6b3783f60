/// @file
/// The parts that a chart is drawn from, as SVG: the page, text, a plot and bars.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "bench/sweep.hpp"
#include "system/text.hpp"

namespace course::tool {

inline constexpr double letter_width = 7.5;  // Generous for 13-pixel sans-serif type.
inline constexpr const char* faint_text = "fill='#57606a'";

inline std::string text_at(double x, double y, const std::string& text,
                           const std::string& attributes = "") {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes,
                     escaped_for_html(text));
}

/// A whole document, with `body` on a white page.
inline std::string svg_page(double width, double height, const std::string& body) {
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0:.0f}' height='{1:.0f}' "
      "viewBox='0 0 {0:.0f} {1:.0f}' font-family='sans-serif' font-size='13' fill='#1f2328'>\n"
      "<rect width='100%' height='100%' fill='white'/>\n{2}</svg>\n",
      width, height, body);
}

inline constexpr double plot_width = 560;

/// Thin lines to compare with. Each has the colour of the curve of its name.
struct Companion {
  std::string label;
  std::string dashes;  ///< As `stroke-dasharray` takes them.
  std::vector<Curve> lines;
};

/// Draws time against size from `y` down, marks the crossovers, and moves `y` past it. The names go
/// to the right of `left + plot_width`.
std::string draw_plot(const std::vector<Curve>& curves, const std::vector<Companion>& companions,
                      double left, double& y);

inline constexpr double longest_bar = 440;

struct Bar {
  double milliseconds = 0;
  std::string paint;       ///< SVG attributes.
  std::string after = {};  ///< What follows its time.
};

/// The bars of one row of a benchmark. The first is the main one, and the others are thinner.
struct BarGroup {
  std::string name;
  std::string size;
  std::vector<Bar> bars;
};

/// Draws a panel for each size from `y` down, and moves `y` past them. The bars of a panel share a
/// scale, and start at `left`.
std::string draw_bars(const std::vector<BarGroup>& groups, double left, double& y);

}  // namespace course::tool
