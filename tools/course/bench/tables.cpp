#include "bench/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "system/table.hpp"

namespace course::tool {
namespace {

std::string count_of(const CountedRow& row, const std::string& name) {
  const auto found = row.counts.find(name);
  return found == row.counts.end() ? "-" : with_commas(found->second);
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
  return join(lay_out(rows), "\n") + "\n";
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
  return join(lay_out(rows), "\n") + "\n";
}

}  // namespace course::tool
