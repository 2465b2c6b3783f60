// Times as horizontal bars.

#include <algorithm>

#include "bench/svg.hpp"
#include "profile/wording.hpp"

namespace course::tool {
namespace {

constexpr double caption_height = 30;
constexpr double main_bar_height = 20;
constexpr double thin_bar_height = 12;
constexpr double gap_between_bars = 3;
constexpr double gap_between_groups = 7;

/// The time that a bar of full length stands for. A row that is far slower than most is cut off,
/// since it would leave the others no length at all.
double full_scale(const std::vector<BarGroup>& groups) {
  constexpr double far_slower = 25;
  std::vector<double> times;
  times.reserve(groups.size());
  for (const BarGroup& group : groups) {
    times.push_back(std::ranges::max(group.bars, {}, &Bar::milliseconds).milliseconds);
  }
  std::sort(times.begin(), times.end());
  const auto cut =
      std::upper_bound(times.begin(), times.end(), far_slower * times[times.size() / 2]);
  return cut == times.end() ? times.back() : 1.25 * *std::prev(cut);
}

std::string draw_bar(const Bar& bar, double scale, double left, double y, double height) {
  const double length = std::clamp(longest_bar * bar.milliseconds / scale, 1.0, longest_bar);
  std::string svg = fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' {}/>\n",
                                left, y, length, height, bar.paint);
  if (bar.milliseconds > scale) {
    svg += fmt::format("<path d='M{:.1f} {:.1f} l-8 {}' stroke='white' stroke-width='6'/>\n",
                       left + length - 24, y - 2, height + 4);
  }
  return svg + text_at(left + length + 8, y + height / 2 + 5,
                       three_digits(bar.milliseconds) + " ms" + bar.after,
                       height < main_bar_height ? std::string("font-size='12' ") + faint_text : "");
}

std::string draw_panel(const std::vector<BarGroup>& groups, double left, double& y) {
  const double scale = full_scale(groups);
  std::string svg =
      text_at(left, y + 14, "Time at " + groups.front().size + "; shorter is better", faint_text);
  y += caption_height;
  for (const BarGroup& group : groups) {
    svg += text_at(left - 10, y + 15, group.name, "text-anchor='end'");
    for (const Bar& bar : group.bars) {
      const double height = &bar == &group.bars.front() ? main_bar_height : thin_bar_height;
      svg += draw_bar(bar, scale, left, y, height);
      y += height + gap_between_bars;
    }
    y += gap_between_groups;
  }
  return svg;
}

}  // namespace

std::string draw_bars(const std::vector<BarGroup>& groups, double left, double& y) {
  Strings sizes;
  for (const BarGroup& group : groups) {
    add_once(sizes, group.size);
  }
  std::string svg;
  for (const std::string& size : sizes) {
    std::vector<BarGroup> panel = groups;
    std::erase_if(panel, [&](const BarGroup& group) { return group.size != size; });
    svg += draw_panel(panel, left, y);
  }
  return svg;
}

}  // namespace course::tool
