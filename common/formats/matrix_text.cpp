#include <formats/matrix_text.hpp>

#include <course/input_error.hpp>

#include <fmt/format.h>

#include <cfloat>
#include <cmath>

namespace formats {

MatrixText::MatrixText(std::string path, MatrixLimits limits)
    : TextFile(std::move(path)), limits_(std::move(limits)) {}

std::optional<std::string> MatrixText::next_data_line() {
  std::optional<std::string> text = next_line();
  while (text && is_comment(*text)) text = next_line();
  return text;
}

double MatrixText::to_element(std::string_view word) const {
  if (word.find(',') != word.npos && word.find_first_not_of("0123456789+-.,eE") == word.npos) {
    reject(word,
           "is not a number. Use a decimal point, not a comma, and nothing between thousands");
  }
  const double value = to_number<double>(word);
  if (std::isnan(value)) reject(word, "is not a number, and a matrix with NaN has no determinant");
  // A value that became 0 would make a sound matrix singular.
  if (limits_.is_float && value != 0 && (std::abs(value) < FLT_MIN || std::abs(value) > FLT_MAX)) {
    reject(word, "is outside the range of a float; use --precision double");
  }
  return value;
}

int MatrixText::admit_side(double side) const {
  if (side > limits_.max_side) {
    fail(fmt::format("a matrix of {0:.15g}x{0:.15g} is too large: the limit is {1}x{1}", side,
                     limits_.max_side));
  }
  const int n = static_cast<int>(side);
  try {
    limits_.require_room(n);
  } catch (const course::InputError& error) {
    fail(error.what());
  }
  return n;
}

bool is_comment(std::string_view line) {
  // A spreadsheet's failed formula starts with # too, and its row must not just vanish.
  for (const std::string_view error :
       {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}) {
    if (line.substr(0, error.size()) == error) return false;
  }
  return line.front() == '%' || line.front() == '#';
}

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  while (!(line = trimmed(line)).empty()) {
    std::size_t length = 1;
    while (length < line.size() && line[length] != ' ' && line[length] != '\t') ++length;
    words.push_back(line.substr(0, length));
    line.remove_prefix(length);
  }
  return words;
}

}  // namespace formats
