#include "profile/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "profile/wording.hpp"
#include "system/error.hpp"
#include "system/files.hpp"

namespace course::tool {
namespace {

/// Less would not be recognised, so a wide table runs over.
constexpr std::size_t shortest_source = 30;

std::string source_text(const SourceLine& where, std::size_t longest) {
  try {
    const Strings lines = split_lines(normalise(read_file(where.file)));
    if (where.line == 0 || where.line > lines.size()) return "";
    std::string text = trim(lines[where.line - 1]);
    if (text.size() <= longest) return text;
    std::size_t end = longest - 3;
    while (end > 0 && (text[end] & 0xC0) == 0x80) --end;  // Never cuts a UTF-8 letter in two.
    return text.substr(0, end) + "...";
  } catch (const Error&) {
    return "";
  }
}

}  // namespace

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

std::string table_with_source(const std::vector<Strings>& rows,
                              std::vector<std::optional<SourceLine>> places) {
  const Strings lines = lay_out(rows);
  places.resize(lines.size());
  std::string table;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string start = lines[i] + "  | ";
    const std::size_t room =
        profile_width - std::min(start.size(), profile_width - shortest_source);
    const std::string source = places[i] ? source_text(*places[i], room) : "";
    table +=
        source.empty() ? lines[i].substr(0, lines[i].find_last_not_of(' ') + 1) : start + source;
    table += '\n';
  }
  return table;
}

}  // namespace course::tool
