#include <formats/number.hpp>

#include <formats/text.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace formats {
namespace {

constexpr std::size_t longest_number = 1000;  // Far more than any needs.

/// Returns `word` with a typeset minus as `-`, and a no-break space as the Swiss `'` of `1'200`.
std::string in_ascii(std::string_view word) {
  std::string text(word);
  if (std::all_of(word.begin(), word.end(), [](unsigned char byte) { return byte < 128; })) {
    return text;
  }
  constexpr std::pair<std::string_view, const char*> replacements[] = {
      {"\u2212", "-"}, {"\u00A0", "'"}, {"\u202F", "'"}, {"\u2019", "'"}, {"\xA0", "'"}};
  for (const auto& [from, to] : replacements) {
    while (contains(text, from)) text.replace(text.find(from), from.size(), to);
  }
  return text;
}

/// Returns whether `digits` has one kind of mark before every three digits, and none elsewhere.
bool is_in_thousands(std::string_view digits) {
  if (digits.size() < 5 || digits.size() % 4 == 0 || digits[0] == '0') return false;
  const char mark = digits[digits.size() - 4];
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const bool is_place_of_mark = (digits.size() - i) % 4 == 0;
    if (is_place_of_mark ? digits[i] != mark : !is_digit(digits[i])) return false;
  }
  return !is_digit(mark);
}

/// Rewrites the marks in the digits before an exponent as C does, and returns what they showed.
std::optional<Spelling> rewrite_marks(std::string& digits) {
  const auto is_mark = [](char letter) { return !is_digit(letter); };
  const auto last = std::find_if(digits.rbegin(), digits.rend(), is_mark);
  if (last == digits.rend()) return Spelling::whole;
  const char mark = *last;
  const std::size_t place = digits.rend() - last - 1;
  const bool is_decimal = mark != '\'' && digits.find(mark) == place;
  if (mark == ',' && (place == 0 || place + 1 == digits.size())) return std::nullopt;

  Spelling spelling = (mark == '.') == is_decimal ? Spelling::point : Spelling::comma;
  if (mark == '\'') spelling = Spelling::unmarked;
  if (is_decimal && is_in_thousands(digits)) {
    spelling = mark == '.' ? Spelling::doubtful_point : Spelling::doubtful_comma;
  }
  if (is_decimal) digits[place] = '.';

  const std::size_t whole_size = is_decimal ? place : digits.size();
  const auto whole_end = digits.begin() + whole_size;
  if (std::none_of(digits.begin(), whole_end, is_mark)) return spelling;
  if (!is_in_thousands(std::string_view(digits).substr(0, whole_size))) return std::nullopt;
  digits.erase(std::remove_if(digits.begin(), whole_end, is_mark), whole_end);
  return spelling;
}

/// Rewrites an exponent of Fortran's as C does. With three digits, Fortran leaves out the letter.
void rewrite_exponent(std::string& exponent, Spelling spelling) {
  const char first = exponent[0];
  if (first == 'D' || first == 'd') exponent[0] = 'e';
  if ((first == '+' || first == '-') && exponent.size() == 4 && spelling == Spelling::point) {
    exponent.insert(0, 1, 'e');
  }
}

}  // namespace

std::optional<Number> parse_number(std::string_view word) {
  if (word.empty() || word.size() > longest_number) return std::nullopt;
  if (word == "NA") return Number{NAN, Spelling::unmarked};
  std::string text = in_ascii(word);
  const bool is_negative = text[0] == '-';
  if (is_negative || text[0] == '+') text.erase(0, 1);
  if (starts_with(text, "-")) return std::nullopt;

  const auto digits_end = std::find_if_not(text.begin(), text.end(), [](char letter) {
    return is_digit(letter) || letter == '.' || letter == ',' || letter == '\'';
  });
  std::string exponent(digits_end, text.end());
  text.erase(digits_end, text.end());
  std::optional<Spelling> spelling = rewrite_marks(text);
  if (!spelling) return std::nullopt;
  if (!exponent.empty()) {  // Nobody writes thousands with an exponent.
    if (spelling == Spelling::whole) spelling = Spelling::unmarked;
    if (spelling == Spelling::doubtful_point) spelling = Spelling::point;
    if (spelling == Spelling::doubtful_comma) spelling = Spelling::comma;
    rewrite_exponent(exponent, *spelling);
    text += exponent;
  }

  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) return std::nullopt;
  return Number{is_negative ? -value : value,
                error == std::errc{} ? *spelling : Spelling::out_of_range};
}

}  // namespace formats
