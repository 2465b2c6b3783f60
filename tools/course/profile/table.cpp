#include "profile/table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace course::tool {

Strings lay_out(const std::vector<Strings>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Strings& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  Strings lines;
  for (const Strings& row : rows) {
    std::string& line = lines.emplace_back(fmt::format("  {:<{}}", row[0], widths[0]));
    for (std::size_t i = 1; i < row.size(); ++i) line += fmt::format("  {:>{}}", row[i], widths[i]);
  }
  return lines;
}

std::vector<Strings> with_last_column_left(std::vector<Strings> rows) {
  std::size_t width = 0;
  for (const Strings& row : rows) width = std::max(width, row.back().size());
  for (Strings& row : rows) row.back().resize(width, ' ');
  return rows;
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

}  // namespace course::tool
