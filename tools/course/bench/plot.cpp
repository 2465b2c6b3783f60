// A sweep as lines on logarithmic axes.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "bench/svg.hpp"

namespace course::tool {
namespace {

constexpr double plot_height = 360;
constexpr double label_height = 17;

/// Maps values to pixels by their logarithms.
struct Axis {
  double low = INFINITY;
  double high = -INFINITY;
  double start = 0;
  double length = 0;

  void include(double value) {
    low = std::min(low, std::log10(value));
    high = std::max(high, std::log10(value));
  }
  double pixel(double value) const {
    return start + length * (high > low ? (std::log10(value) - low) / (high - low) : 0.5);
  }
};

std::string grid_line(double x1, double y1, double x2, double y2) {
  return fmt::format("<path d='M{:.1f} {:.1f} L{:.1f} {:.1f}' stroke='#e1e4e8'/>\n", x1, y1, x2,
                     y2);
}

std::string draw_axes(const Axis& across, const Axis& up) {
  const double right = across.start + across.length, top = up.start + up.length;
  std::string svg;
  for (int power = static_cast<int>(up.low); power <= up.high; ++power) {
    const double y = up.pixel(std::pow(10, power));
    svg += grid_line(across.start, y, right, y);
    svg += text_at(across.start - 8, y + 4,
                   fmt::format("{:.{}f} ms", std::pow(10, power), std::max(0, -power)),
                   "text-anchor='end'");
  }
  for (int power = static_cast<int>(std::floor(across.low)); power <= across.high; ++power) {
    for (const int digit : {1, 2, 5}) {
      const double n = digit * std::pow(10, power), x = across.pixel(n);
      if (x < across.start - 0.5 || x > right + 0.5) continue;
      svg += grid_line(x, up.start, x, top);
      svg += text_at(x, up.start + 18, fmt::format("{:.10g}", n), "text-anchor='middle'");
    }
  }
  return svg + text_at(right + 10, up.start + 18, "n", "font-style='italic'");
}

/// Returns a colour for each curve. Those of versions take turns.
Strings colours_of(const std::vector<Curve>& curves) {
  constexpr std::array palette{"#2a78d6", "#009e73", "#cc79a7", "#d55e00"};
  Strings colours;
  std::size_t versions = 0;
  for (const Curve& curve : curves) {
    colours.emplace_back(curve.role == "version" ? palette[versions++ % palette.size()]
                         : curve.role == "peer"  ? "#e69f00"
                                                 : "#57606a");
  }
  return colours;
}

std::string draw_curve(const Curve& curve, const std::string& colour, const std::string& style,
                       const Axis& across, const Axis& up) {
  std::string points;
  for (const Timing& point : curve.points) {
    points += fmt::format("{:.1f},{:.1f} ", across.pixel(point.n), up.pixel(point.milliseconds));
  }
  return fmt::format("<polyline points='{}' fill='none' stroke='{}' {}/>\n", points, colour, style);
}

std::string style_of(const Companion& companion) {
  return "stroke-width='1.2' stroke-dasharray='" + companion.dashes + "'";
}

std::string draw_key(const std::vector<Companion>& companions, double x, double y) {
  std::string svg;
  for (const Companion& companion : companions) {
    svg += fmt::format("<path d='M{:.1f} {:.1f} h30' stroke='#57606a' {}/>\n", x, y - 4,
                       style_of(companion));
    svg += text_at(x + 36, y, companion.label, faint_text);
    x += 36 + letter_width * static_cast<double>(companion.label.size());
  }
  return svg;
}

/// Puts each name level with its curve's end, or lower if another is in the way.
std::string draw_names(const std::vector<Curve>& curves, const Strings& colours, double x,
                       const Axis& up) {
  std::multimap<double, std::size_t> ends;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    ends.emplace(up.pixel(curves[i].points.back().milliseconds), i);
  }
  std::string svg;
  double y = 0;
  for (const auto& [end, i] : ends) {
    y = std::max(y + label_height, end + 4);
    svg += text_at(x, y, curves[i].name, "fill='" + colours[i] + "'");
  }
  return svg;
}

}  // namespace

std::string draw_plot(const std::vector<Curve>& curves, const std::vector<Companion>& companions,
                      double left, double& y) {
  std::string svg =
      text_at(left, y + 14, "Time against size, both logarithmic; lower is better", faint_text);
  Axis across{.start = left, .length = plot_width};
  Axis up{.start = y + 34 + plot_height, .length = -plot_height};
  std::vector<Curve> all = curves;
  for (const Companion& companion : companions) {
    all.insert(all.end(), companion.lines.begin(), companion.lines.end());
  }
  for (const Curve& curve : all) {
    for (const Timing& point : curve.points) {
      across.include(point.n);
      up.include(point.milliseconds);
    }
  }
  up.low = std::floor(up.low);
  up.high = std::ceil(up.high);
  svg += draw_axes(across, up);

  const Strings colours = colours_of(curves);
  const auto colour_of = [&](const std::string& name) {
    return colours[std::ranges::find(curves, name, &Curve::name) - curves.begin()];
  };
  for (const Curve& curve : curves) {
    svg += draw_curve(curve, colour_of(curve.name),
                      curve.role == "limit" ? "stroke-dasharray='4 3'" : "stroke-width='2.5'",
                      across, up);
  }
  for (const Companion& companion : companions) {
    for (const Curve& line : companion.lines) {
      svg += draw_curve(line, colour_of(line.name), style_of(companion), across, up);
    }
  }
  svg += draw_names(curves, colours, left + plot_width + 10, up);

  // The labels stand in the empty corner above the curves, the leftmost lowest, so none is crossed.
  std::vector<Crossover> crossovers = crossovers_of(curves);
  std::ranges::sort(crossovers, std::greater{}, &Crossover::n);
  double label_y = up.start - plot_height + 8;
  for (const Crossover& crossover : crossovers) {
    const std::string colour = colour_of(crossover.name);
    const double x = across.pixel(crossover.n), at = up.pixel(crossover.milliseconds);
    label_y += label_height + 5;
    svg += fmt::format(
        "<path d='M{0:.1f} {1:.1f} V{2:.1f}' stroke='{3}'/>\n"
        "<circle cx='{0:.1f}' cy='{1:.1f}' r='5' fill='white' stroke='{3}' stroke-width='2.5'/>\n",
        x, at, label_y + 5, colour);
    const std::string label = fmt::format("{} wins from n = {:.0f}", crossover.name, crossover.n);
    const double clear_of_axis = left + 0.95 * letter_width * static_cast<double>(label.size());
    svg += text_at(std::max(x + 6, clear_of_axis), label_y, label,
                   "text-anchor='end' fill='" + colour + "'");
  }
  y = up.start + (companions.empty() ? 44 : 68);
  return svg + draw_key(companions, left, up.start + 44);
}

}  // namespace course::tool
