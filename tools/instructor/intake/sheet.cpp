#include "intake/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "system/error.hpp"

namespace course::tool {
namespace {

/// Where the cell that begins at `at` ends, or npos if its quote is never closed.
std::size_t end_of_cell(const std::string& text, std::size_t at, char separator) {
  const std::size_t first = text.find_first_not_of(' ', at);
  if (first != std::string::npos && text[first] == '"') {
    at = first;
    do {
      at = text.find('"', at + 1);
      if (at == std::string::npos) return at;
    } while (text[++at] == '"');
  }
  return std::min(text.find_first_of(std::string{separator, '\r', '\n'}, at), text.size());
}

}  // namespace

Sheet::Sheet(const std::string& text, std::string file) : file_(std::move(file)) {
  if (text.starts_with("\xEF\xBB\xBF")) byte_order_mark_ = text.substr(0, 3);
  const std::string headings = text.substr(0, text.find_first_of("\r\n"));
  for (const char rival : {';', '\t'}) {
    if (std::ranges::count(headings, rival) > std::ranges::count(headings, separator_)) {
      separator_ = rival;
    }
  }
  int line = 1;
  for (std::size_t at = byte_order_mark_.size(); at < text.size();) {
    Row& row = rows_.emplace_back(Row{{}, "", line++});
    do {
      const std::size_t end = end_of_cell(text, at, separator_);
      if (end == std::string::npos) {
        throw Error(exit_usage, place(rows_.size() - 1) + ": a quote is never closed");
      }
      row.cells.push_back(text.substr(at, end - at));
      line += static_cast<int>(std::ranges::count(row.cells.back(), '\n'));
      at = end + 1;
    } while (text[at - 1] == separator_);
    row.ending = text.substr(at - 1, text.compare(at - 1, 2, "\r\n") == 0 ? 2 : 1);
    at += row.ending.size() - 1 + (row.ending.empty() ? 1 : 0);
  }
}

std::string Sheet::cell(std::size_t row, std::size_t column) const {
  if (row >= row_count() || column >= width(row)) return "";
  std::string raw = trim(rows_[row].cells[column]);
  if (raw.size() < 2 || raw.front() != '"' || raw.back() != '"') return raw;
  return trim(replace_all(raw.substr(1, raw.size() - 2), "\"\"", "\""));
}

bool Sheet::is_blank(std::size_t row) const {
  for (std::size_t column = 0; column < width(row); ++column) {
    if (!cell(row, column).empty()) return false;
  }
  return true;
}

std::optional<std::size_t> Sheet::column(const std::string& heading) const {
  for (std::size_t column = 0; !rows_.empty() && column < width(0); ++column) {
    if (lower_case(cell(0, column)) == lower_case(heading)) return column;
  }
  return std::nullopt;
}

std::string Sheet::place(std::size_t row) const {
  return file_ + ":" + std::to_string(row < row_count() ? rows_[row].line : 1);
}

void Sheet::set(std::size_t row, std::size_t column, const std::string& value) {
  Strings& cells = rows_[row].cells;
  cells.resize(std::max(cells.size(), column + 1));
  cells[column] = csv_cell(value, separator_);
}

std::string Sheet::text() const {
  std::string text = byte_order_mark_;
  for (const Row& row : rows_) text += join(row.cells, {&separator_, 1}) + row.ending;
  return text;
}

std::string csv_cell(const std::string& value, char separator) {
  if (value.find_first_of(std::string{separator, ';', '"', '\r', '\n'}) == std::string::npos) {
    return value;
  }
  return "\"" + replace_all(value, "\"", "\"\"") + "\"";
}

std::optional<double> parse_decimal(const std::string& text) {
  const std::string dotted = replace_all(text, ",", ".");
  const char* const last = dotted.data() + dotted.size();
  double value = 0;
  const auto [end, error] = std::from_chars(dotted.data(), last, value, std::chars_format::fixed);
  if (error != std::errc{} || end != last || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string format_points(double points) {
  return fmt::format("{:g}", std::round(100 * points) / 100);
}

}  // namespace course::tool
