#include <formats/matrix_market.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace formats {
namespace {

/// What the banner says.
struct Form {
  bool is_array;    ///< Every value is listed, column by column. Otherwise each has its place.
  bool is_pattern;  ///< Only places are listed, and they hold 1.
  int mirror;       ///< `a[j][i]` is this times `a[i][j]`; 0 if both are listed.
  std::string name;
};

/// A value of a coordinate file, and the line that gave it.
struct Entry {
  int row;
  int column;
  double value;
  long line;
};

void require_one_of(const MatrixText& file, std::string_view word,
                    const std::vector<std::string_view>& choices) {
  if (std::find(choices.begin(), choices.end(), word) != choices.end()) return;
  file.reject(
      word, fmt::format("is not supported; there the header may say {}", fmt::join(choices, ", ")));
}

Form read_form(const MatrixText& file, const std::string& banner) {
  const std::string lower = lower_case(banner);
  const std::vector<std::string_view> words = words_of(lower);
  if (words.size() != 5) {
    file.fail(
        "the header must be five words, such as %%MatrixMarket matrix coordinate real general");
  }
  const std::string_view layout = words[2], field = words[3], symmetry = words[4];
  if (field == "complex" || symmetry == "hermitian") {
    file.fail("the matrix is complex, and this program takes only real ones");
  }
  require_one_of(file, words[1], {"matrix"});
  require_one_of(file, layout, {"coordinate", "array"});
  require_one_of(file, field, {"real", "double", "integer", "unsigned-integer", "pattern"});
  require_one_of(file, symmetry, {"general", "symmetric", "skew-symmetric"});
  Form form{layout == "array", field == "pattern",
            (symmetry == "symmetric") - (symmetry == "skew-symmetric"),
            fmt::format("Matrix Market {} {} {}", layout, field, symmetry)};
  if (form.is_pattern && (form.is_array || form.mirror < 0)) {
    file.fail("a pattern has no values, so it can be neither an array nor skew-symmetric");
  }
  return form;
}

/// Returns the words of `line`, which must be as many as those of `layout`.
std::vector<std::string_view> fields_of(const MatrixText& file, const std::string& line,
                                        std::string_view layout) {
  std::vector<std::string_view> words = words_of(line);
  if (words.size() != words_of(layout).size()) {
    file.reject(line, fmt::format("is not '{}'", layout));
  }
  return words;
}

double to_count(const MatrixText& file, std::string_view word) {
  const double count = file.to_number<double>(word);
  if (!(count >= 0 && count == std::floor(count))) {
    file.reject(word, "is not a whole number from 0 up");
  }
  return count;
}

int to_index(const MatrixText& file, std::string_view word, const char* name, int n) {
  const double index = file.to_number<double>(word);
  if (index != std::floor(index)) file.reject(word, fmt::format("is no {}: it is not whole", name));
  if (index < 1 || index > n) {
    file.reject(word, fmt::format("is out of range: a {} is from 1 to {}", name, n));
  }
  return static_cast<int>(index) - 1;
}

/// Passes each of the file's other lines to `take`, which returns how many entries it held.
template <typename Take>
void read_entries(MatrixText& file, std::size_t count, Take take) {
  std::size_t done = 0;
  while (const std::optional<std::string> line = file.next_data_line()) {
    done += take(*line);
    if (done > count) file.fail(fmt::format("too many entries: the header promises {}", count));
  }
  if (done == count) return;
  file.fail(fmt::format("the file is truncated: it ends after {} of the {} entries", done, count));
}

void put(Matrix& matrix, const Form& form, int row, int column, double value) {
  if (form.mirror != 0) matrix.values[column * matrix.n + row] = form.mirror * value;
  matrix.values[row * matrix.n + column] = value;
}

Matrix read_array(MatrixText& file, const Form& form, int n) {
  std::vector<double> values;  // It grows with what is really there, whatever the header claims.
  read_entries(file, form.mirror == 0 ? n * n : n * (n + form.mirror) / 2, [&](const auto& line) {
    const std::vector<std::string_view> words = words_of(line);
    for (const std::string_view word : words) values.push_back(file.to_element(word));
    return words.size();
  });

  Matrix matrix = {n, std::vector<double>(n * n)};
  auto value = values.begin();
  for (int column = 0; column < n; ++column) {
    const int first = form.mirror == 0 ? 0 : column + (form.mirror < 0);
    for (int row = first; row < n; ++row) put(matrix, form, row, column, *value++);
  }
  return matrix;
}

/// Some programs add up two entries for one place, and some keep the last: it is ambiguous.
void reject_repeats(const MatrixText& file, const Form& form, std::vector<Entry>& entries) {
  const auto place = [&](const Entry& entry) {
    const bool is_mirrored = form.mirror != 0 && entry.row < entry.column;
    return is_mirrored ? std::pair(entry.column, entry.row) : std::pair(entry.row, entry.column);
  };
  std::sort(entries.begin(), entries.end(), [&](const Entry& a, const Entry& b) {
    return std::pair(place(a), a.line) < std::pair(place(b), b.line);
  });
  const auto first =
      std::adjacent_find(entries.begin(), entries.end(),
                         [&](const Entry& a, const Entry& b) { return place(a) == place(b); });
  if (first == entries.end()) return;
  const Entry& second = first[1];
  file.fail_at(
      second.line,
      fmt::format("row {}, column {} was already given on line {}{}", second.row + 1,
                  second.column + 1, first->line,
                  first->row == second.row ? "" : "; such a file lists one triangle only"));
}

Matrix read_coordinates(MatrixText& file, const Form& form, int n, double count) {
  if (count > n * n) {
    file.fail(fmt::format("a matrix of {0}x{0} has no room for {1:.15g} entries", n, count));
  }
  std::vector<Entry> entries;  // The matrix is not allocated until the file has proved whole.
  read_entries(file, static_cast<std::size_t>(count), [&](const std::string& line) {
    const auto words = fields_of(file, line, form.is_pattern ? "ROW COLUMN" : "ROW COLUMN VALUE");
    const Entry entry{to_index(file, words[0], "row", n), to_index(file, words[1], "column", n),
                      form.is_pattern ? 1 : file.to_element(words[2]), file.line()};
    if (form.mirror < 0 && entry.row == entry.column && entry.value != 0) {
      file.fail("a skew-symmetric matrix has only zeros on its diagonal");
    }
    entries.push_back(entry);
    return 1;
  });
  reject_repeats(file, form, entries);

  Matrix matrix = {n, std::vector<double>(n * n)};
  for (const Entry& entry : entries) put(matrix, form, entry.row, entry.column, entry.value);
  return matrix;
}

}  // namespace

bool is_matrix_market_banner(std::string_view line) {
  const std::size_t start = line.find_first_not_of('%');
  return start > 0 && start < line.size() && lower_case(line.substr(start, 12)) == "matrixmarket";
}

Matrix read_matrix_market(MatrixText& file, const std::string& banner) {
  const Form form = read_form(file, banner);
  const std::optional<std::string> line = file.next_data_line();
  if (!line) file.fail("the file is truncated: it ends before the matrix's size");
  const auto sizes =
      fields_of(file, *line, form.is_array ? "ROWS COLUMNS" : "ROWS COLUMNS ENTRIES");
  const double rows = to_count(file, sizes[0]), columns = to_count(file, sizes[1]);
  if (rows != columns) {
    file.fail(
        fmt::format("the matrix is {:.15g}x{:.15g}, which is not square, so it has no determinant",
                    rows, columns));
  }
  if (rows == 0) file.fail("the matrix is empty");
  const int n = file.admit_side(rows);

  Matrix matrix = form.is_array ? read_array(file, form, n)
                                : read_coordinates(file, form, n, to_count(file, sizes[2]));
  matrix.format = form.name;
  return matrix;
}

}  // namespace formats
