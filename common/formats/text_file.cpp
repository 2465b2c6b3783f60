#include <formats/text_file.hpp>

#include <course/input_error.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

namespace formats {
namespace {

constexpr std::size_t longest_number = 1000;   // Far more than any needs.
constexpr std::size_t longest_text = 4 << 20;  // Room for a row of 100,000 of them.
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool ends_line(int letter) { return letter == '\n' || letter == '\r'; }

[[noreturn]] void cannot_read(const std::string& path) {
  throw course::InputError(fmt::format("cannot read '{}': {}", path, std::strerror(errno)));
}

/// Returns the start of `word`, with a code for each byte that a terminal may not show.
std::string excerpt(std::string_view word) {
  constexpr std::size_t length = 24;
  std::string text;
  for (const unsigned char letter : word.substr(0, length)) {
    text +=
        letter >= ' ' && letter <= '~' ? std::string(1, letter) : fmt::format("\\x{:02x}", letter);
  }
  return word.size() > length ? text + "..." : text;
}

}  // namespace

TextFile::TextFile(std::string path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "rb"), std::fclose) {
  if (!file_) cannot_read(path_);
}

std::optional<std::string> TextFile::next_word() { return read_until(is_space); }

std::optional<std::string> TextFile::next_line() { return read_until(ends_line); }

template <typename Real>
double TextFile::to_number(std::string_view word) const {
  const bool has_plus = word.size() > 1 && word[0] == '+' && word[1] != '-';
  const char* const last = word.data() + word.size();
  double value = 0;
  const auto [end, error] = std::from_chars(word.data() + (has_plus ? 1 : 0), last, value);
  if (error != std::errc::invalid_argument && end == last && word.size() < longest_number) {
    if (error == std::errc{} && !(std::abs(value) > std::numeric_limits<Real>::max())) return value;
    reject(word, fmt::format("is outside the range of a {}",
                             std::is_same_v<Real, float> ? "float" : "double"));
  }
  if (end != word.data() && end != last && (*end == ',' || *end == ';')) {
    reject(
        word,
        "is not a number. Use a decimal point, not a comma, and keep values apart by white space");
  }
  reject(word, "is not a number");
}

template double TextFile::to_number<float>(std::string_view) const;
template double TextFile::to_number<double>(std::string_view) const;

std::string TextFile::place() const { return fmt::format("{}:{}", path_, line()); }

void TextFile::fail(const std::string& cause) const { fail_at(line(), cause); }

void TextFile::fail_at(long line, const std::string& cause) const {
  throw course::InputError(fmt::format("{}:{}: {}", path_, line, cause));
}

void TextFile::reject(std::string_view word, const std::string& cause) const {
  fail(fmt::format("'{}' {}", excerpt(word), cause));
}

int TextFile::next_letter() {
  const int letter = getc_unlocked(file_.get());
  if (letter == EOF && std::ferror(file_.get()) != 0) cannot_read(path_);
  if (letter == '\0') {
    fail_at(line_, "this is not text. If it is UTF-16, save it as UTF-8; if packed, unpack it");
  }
  if (letter == '\r' || (letter == '\n' && last_letter_ != '\r')) ++line_;
  return last_letter_ = letter;
}

std::optional<std::string> TextFile::read_until(bool (*is_end)(int letter)) {
  std::string text;
  for (int letter = next_letter(); letter != EOF; letter = next_letter()) {
    if (text.empty() && is_space(letter)) continue;
    if (is_end(letter)) break;
    text += static_cast<char>(letter);
    line_of_text_ = line_;
    if (text.size() == byte_order_mark.size() && text == byte_order_mark) text.clear();
    if (text.size() > longest_text) reject(text, "goes on for over 4 MiB, which is too long");
  }
  if (text.empty()) return std::nullopt;
  text.resize(trimmed(text).size());
  return text;
}

}  // namespace formats
