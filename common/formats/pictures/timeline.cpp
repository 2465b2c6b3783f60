#include <formats/pictures/timeline.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <stdexcept>

namespace formats {
namespace {

constexpr double left_panel = 90;
constexpr double right_panel = 550;
constexpr double panel_width = 420;
constexpr double page_width = 1000;
constexpr double lane_height = 20;
constexpr std::size_t most_lanes = 16;

constexpr const char* phase_colours[] = {"#2a78d6", "#d0d7de", "#e69f00"};
constexpr const char* quiet = "fill='#57606a'";

std::string text_at(double x, double y, const std::string& text, const char* attributes = "") {
  std::string escaped;
  for (const char letter : text) {
    escaped += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter);
  }
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, escaped);
}

std::string bar_at(double x, double y, double width, int phase) {
  return fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{}' fill='{}'/>\n", x, y,
                     width, lane_height - 5, phase_colours[phase]);
}

std::size_t shown_lanes(const Outcome& outcome) {
  return std::min(outcome.lanes.size(), most_lanes);
}

/// The stretch of time that a panel shows.
struct Period {
  std::uint64_t start = UINT64_MAX;
  std::uint64_t end = 0;

  explicit Period(const Outcome& outcome) {
    for (std::size_t lane = 0; lane < shown_lanes(outcome); ++lane) {
      for (const std::uint64_t time : outcome.lanes[lane]) {
        start = std::min(start, time);
        end = std::max(end, time);
      }
    }
  }

  double length() const { return end > start ? static_cast<double>(end - start) : 1; }
};

std::string draw_panel(const Timeline::Panel& panel, double left, double top, double full_length) {
  const Outcome& outcome = panel.outcome;
  const char* const verdict = outcome.is_right ? "fill='#1a7f37'" : "fill='#cf222e'";
  std::string svg = text_at(left, top, panel.label + ": " + outcome.text,
                            outcome.lanes.empty() ? quiet : verdict);
  const Period period(outcome);
  const double scale = panel_width / full_length;
  for (std::size_t lane = 0; lane < shown_lanes(outcome); ++lane) {
    const Lane& times = outcome.lanes[lane];
    for (std::size_t i = 0; i + 1 < times.size(); ++i) {
      if (i % 4 == 3) continue;  // Between two rounds.
      svg += bar_at(left + scale * (times[i] - period.start), top + 10 + lane_height * lane,
                    scale * (times[i + 1] - times[i]), i % 4);
    }
  }
  return svg;
}

/// Draws `row` from `y` down, and moves `y` past it.
std::string draw_row(const Timeline::Row& row, const std::string& lane_name, double& y) {
  const double length =
      std::max(Period(row.left.outcome).length(), Period(row.right.outcome).length());
  std::string svg = text_at(24, y, row.title, "font-weight='bold'");
  y += 22;
  svg += draw_panel(row.left, left_panel, y, length);
  svg += draw_panel(row.right, right_panel, y, length);
  const std::size_t lanes = std::max(shown_lanes(row.left.outcome), shown_lanes(row.right.outcome));
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    y += lane_height;
    svg += text_at(24, y + 2, fmt::format("{} {}", lane_name, lane), quiet);
  }
  y += 14;
  const std::string end = fmt::format("{:.0f} \u00b5s", length / 1000);
  for (const double left : {left_panel, right_panel}) {
    svg += fmt::format("<path d='M{} {} v-4 h{} v4' fill='none' stroke='#57606a'/>\n", left, y,
                       panel_width);
    svg += text_at(left, y + 14, "0", quiet) +
           text_at(left + panel_width, y + 14, end, "fill='#57606a' text-anchor='end'");
  }
  y += 48;
  return svg;
}

}  // namespace

std::string to_record(const Outcome& outcome) {
  std::string record = fmt::format("{}\n{:d}\n", outcome.text, outcome.is_right);
  for (const Lane& lane : outcome.lanes) record += fmt::format("{}\n", fmt::join(lane, " "));
  return record;
}

Outcome from_record(const std::string& record) {
  std::istringstream lines(record);
  Outcome outcome;
  std::string line;
  if (!std::getline(lines, outcome.text) || !std::getline(lines, line)) {
    throw std::runtime_error("a run's record has no result");
  }
  outcome.is_right = line == "1";
  while (std::getline(lines, line)) {
    std::istringstream times(line);
    using Reader = std::istream_iterator<std::uint64_t>;
    outcome.lanes.emplace_back(Reader(times), Reader());
  }
  return outcome;
}

std::string draw_timeline(const Timeline& timeline) {
  std::string body = text_at(24, 36, timeline.title, "font-size='18' font-weight='bold'") +
                     text_at(24, 58, timeline.remark, quiet);
  for (int phase = 0; phase < 3; ++phase) {
    const double x = 24 + 140 * phase;
    body += bar_at(x, 72, 24, phase) + text_at(x + 30, 84, timeline.phases[phase]);
  }
  double y = 122;
  for (const Timeline::Row& row : timeline.rows) body += draw_row(row, timeline.lane_name, y);
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='13' fill='#1f2328'>\n"
      "<rect width='100%' height='100%' fill='white'/>\n{2}</svg>\n",
      page_width, y - 16, body);
}

}  // namespace formats
