#include <formats/plain_rows.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace formats {
namespace {

using Cells = std::vector<std::string_view>;

constexpr char white_space = ' ';

/// Returns `line` without the empty cells that a spreadsheet leaves at its end. Nothing is left of
/// an empty row, or of the line with which Excel is told the separator.
std::string_view content_of(std::string_view line) {
  if (line.size() == 5 && lower_case(line.substr(0, 4)) == "sep=") return {};
  if (line.find_first_not_of(",; \t\"") == std::string_view::npos) return {};
  for (;;) {
    line = line.substr(0, line.find_last_not_of(",; \t") + 1);
    if (line.size() < 2 || line.substr(line.size() - 2) != "\"\"") return line;
    line.remove_suffix(2);
  }
}

/// Returns where the first `letter` outside quotes is, or the length of `text`.
std::size_t find_unquoted(std::string_view text, char letter) {
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') is_quoted = !is_quoted;
    if (text[i] == letter && !is_quoted) return i;
  }
  return text.size();
}

char separator_of(std::string_view row) {
  for (const char separator : {';', ','}) {
    if (find_unquoted(row, separator) < row.size()) return separator;
  }
  return white_space;
}

Cells cells_of(std::string_view row, char separator) {
  Cells cells;
  if (separator == white_space) {
    cells = words_of(row);
  } else {
    for (std::size_t start = 0; start <= row.size(); start += cells.back().size() + 1) {
      cells.push_back(row.substr(start, find_unquoted(row.substr(start), separator)));
    }
  }
  for (std::string_view& cell : cells) {
    cell = trimmed(cell);
    if (cell.size() < 2 || cell.front() != '"' || cell.back() != '"') continue;
    cell = trimmed(cell.substr(1, cell.size() - 2));
  }
  return cells;
}

/// How the first row was laid out, as every other must be.
struct Layout {
  char separator;
  std::size_t margin;  ///< The empty columns to the left of the matrix.
};

Layout layout_of(std::string_view row) {
  const char separator = separator_of(row);
  const Cells cells = cells_of(row, separator);
  const auto first =
      std::find_if(cells.begin(), cells.end(), [](auto cell) { return !cell.empty(); });
  return {separator, static_cast<std::size_t>(first - cells.begin())};
}

bool looks_like_a_heading(std::string_view cell) {
  const std::string word = lower_case(cell);
  return word[0] >= 'a' && word[0] <= 'z' && word != "nan" && word != "inf";
}

/// Appends the values of `row` to `values`, and returns how many it has.
std::size_t read_row(const MatrixText& file, std::string_view row, Layout layout,
                     std::vector<double>& values) {
  const Cells cells = cells_of(row, layout.separator);
  const std::size_t before = values.size();
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::string_view cell = cells[i];
    if (i < layout.margin) {
      if (cell.empty()) continue;
      file.reject(cell,
                  "is under an empty cell of the first row. Fill that in, or if these are "
                  "headings and labels, remove them");
    }
    if (cell.empty()) file.fail(fmt::format("cell {} is empty; write 0 if that is meant", i + 1));
    if (layout.separator == ',' && cell.find_first_of(" \t") != std::string_view::npos &&
        cell.find_first_not_of("0123456789+-.eE \t") == std::string_view::npos) {
      file.reject(row,
                  "has both commas and spaces between digits. Use a decimal point, not a "
                  "comma, and one kind of separator");
    }
    if (before == 0 && looks_like_a_heading(cell)) {
      file.reject(cell, "is not a number. Remove any title, headings and labels");
    }
    values.push_back(file.to_element(cell));
  }
  return values.size() - before;
}

}  // namespace

Matrix read_plain_rows(MatrixText& file, std::string first_line) {
  Matrix matrix{0, {}, "rows of numbers"};
  Layout layout{};
  int rows = 0;
  long first_row_line = 0;
  for (std::optional line = std::move(first_line); line; line = file.next_data_line()) {
    const std::string_view row = content_of(*line);
    if (row.empty()) continue;
    if (rows == 0) layout = layout_of(row);
    const std::size_t width = read_row(file, row, layout, matrix.values);
    if (width == 0) continue;
    if (rows++ == 0) {
      matrix.n = file.admit_side(width);
      first_row_line = file.line();
    }
    if (width != static_cast<std::size_t>(matrix.n)) {
      file.fail(
          fmt::format("the rows are ragged: this one has {} values, and that on line {} has {}",
                      width, first_row_line, matrix.n));
    }
    if (rows > matrix.n) {
      file.fail(
          fmt::format("the matrix is not square: this is row {}, and a row has {} values. "
                      "Remove any line of headings or sizes",
                      rows, matrix.n));
    }
  }
  if (rows == 0) file.fail("the file has no numbers");
  if (rows < matrix.n) {
    file.fail(
        fmt::format("the matrix is {}x{}, which is not square. Is the file truncated, or has "
                    "it decimal commas or a column of labels?",
                    rows, matrix.n));
  }
  return matrix;
}

}  // namespace formats
