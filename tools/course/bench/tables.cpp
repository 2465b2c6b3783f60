#include "bench/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "system/text.hpp"

namespace course::tool {
namespace {

/// Aligns the first column to the left, and the figures to the right.
std::string lay_out(const std::vector<Strings>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Strings& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string table;
  for (const Strings& row : rows) {
    table += fmt::format("  {:<{}}", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i)
      table += fmt::format("  {:>{}}", row[i], widths[i]);
    table += '\n';
  }
  return table;
}

std::string count_of(const CountedRow& row, const std::string& name) {
  const auto found = row.counts.find(name);
  if (found == row.counts.end()) return "-";
  std::string digits = std::to_string(found->second);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

}  // namespace

std::string format_milliseconds(double milliseconds) {
  const int decimals = std::max(0, 2 - static_cast<int>(std::floor(std::log10(milliseconds))));
  return fmt::format("{:.{}f}", milliseconds, decimals);
}

std::string timings_table(const Benchmark& benchmark) {
  std::vector<Strings> rows{{"version", "size", "ms", "speed-up", "of limit"}};
  for (const Timing& row : benchmark.rows) {
    const double speed_up = benchmark.milliseconds_of("baseline", row) / row.milliseconds;
    const double share = benchmark.milliseconds_of("limit", row) / row.milliseconds;
    rows.push_back({row.name, row.size, format_milliseconds(row.milliseconds),
                    speed_up > 0 ? fmt::format("{:.2f}x", speed_up) : "-",
                    share > 0 && row.role != "limit" ? fmt::format("{:.0f}%", 100 * share) : "-"});
  }
  return lay_out(rows);
}

std::string counts_table(const std::vector<CountedRow>& counted) {
  std::vector<Strings> rows{
      {"", "counted", "warp", "divergent", "load", "store", "|", "recorded", "recorded"},
      {"version", "at size", "instructions", "branches", "sectors", "sectors", "|", "at size",
       "ms"}};
  for (const CountedRow& row : counted) {
    rows.push_back({row.recorded.name, row.counts.empty() ? row.remark : row.size,
                    count_of(row, "warp_instructions"), count_of(row, "divergent_branches"),
                    count_of(row, "load_sectors"), count_of(row, "store_sectors"), "|",
                    row.recorded.size, format_milliseconds(row.recorded.milliseconds)});
  }
  return lay_out(rows);
}

}  // namespace course::tool
