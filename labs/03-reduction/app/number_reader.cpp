#include "app/number_reader.hpp"

#include "app/volume.hpp"

#include <course/input_error.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <charconv>
#include <cstring>
#include <string_view>

namespace reduction {
namespace {

constexpr std::size_t longest_word = 1000;  // Far more than any number needs.
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_space(int letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

[[noreturn]] void cannot_read(const std::string& path) {
  throw course::InputError(fmt::format("cannot read '{}': {}", path, std::strerror(errno)));
}

/// Returns the start of `word`, with a code for each byte that a terminal may not show.
std::string excerpt(const std::string& word) {
  constexpr std::size_t length = 24;
  std::string text;
  for (const unsigned char letter : word.substr(0, length)) {
    text +=
        letter > ' ' && letter <= '~' ? std::string(1, letter) : fmt::format("\\x{:02x}", letter);
  }
  return word.size() > length ? text + "..." : text;
}

}  // namespace

NumberReader::NumberReader(std::string path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "rb"), std::fclose) {
  if (!file_) cannot_read(path_);
}

std::optional<double> NumberReader::next() {
  const std::string word = next_word();
  if (word.empty()) return std::nullopt;
  const char* const last = word.data() + word.size();
  const bool has_plus = word[0] == '+' && word[1] != '-';
  double value = 0;
  const auto [end, error] = std::from_chars(word.data() + (has_plus ? 1 : 0), last, value);
  if (end == last && word.size() < longest_word) {
    if (error != std::errc{} || is_too_large(value)) {
      reject(word, "is outside the range of a float");
    }
    return value;
  }
  if (word.find('\0') != std::string::npos) {
    reject(word, "is not text. If the file is UTF-16, save it as UTF-8");
  }
  if (end != word.data() && (*end == ',' || *end == ';')) {
    reject(
        word,
        "is not a number. Use a decimal point, not a comma, and keep values apart by white space");
  }
  reject(word, "is not a number");
}

std::string NumberReader::place() const { return fmt::format("{}:{}", path_, line_of_word_); }

int NumberReader::next_letter() {
  const int letter = getc_unlocked(file_.get());
  if (letter == EOF && std::ferror(file_.get()) != 0) cannot_read(path_);
  if (letter == '\r' || (letter == '\n' && last_letter_ != '\r')) ++line_;
  return last_letter_ = letter;
}

std::string NumberReader::next_word() {
  std::string word;
  while (word.size() < longest_word) {
    const int letter = next_letter();
    if (letter == EOF || (is_space(letter) && !word.empty())) break;
    if (is_space(letter)) continue;
    word += static_cast<char>(letter);
    line_of_word_ = line_;
    if (word == byte_order_mark) word.clear();
  }
  return word;
}

void NumberReader::reject(const std::string& word, const std::string& cause) const {
  throw course::InputError(fmt::format("{}: '{}' {}", place(), excerpt(word), cause));
}

}  // namespace reduction
