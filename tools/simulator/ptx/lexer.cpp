#include "ptx/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/fault.hpp"

namespace sim::ptx {
namespace {

constexpr bool is_word_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '$' || c == '%' || c == '.';
}

}  // namespace

Lexer::Lexer(std::string_view text) : text_(text) { advance(); }

std::string_view Lexer::take() {
  if (token_.empty()) fail("the text ends too soon");
  const std::string_view taken = token_;
  advance();
  return taken;
}

bool Lexer::accept(std::string_view wanted) {
  if (token_ != wanted) return false;
  advance();
  return true;
}

void Lexer::expect(std::string_view wanted) {
  if (!accept(wanted)) fail(fmt::format("expected '{}' but found '{}'", wanted, token_));
}

void Lexer::fail(std::string_view problem) const {
  throw Unsupported(fmt::format("PTX that cannot be read, at its line {}: {}", line_, problem));
}

void Lexer::skip_blanks_and_comments() {
  const auto skip_past = [&](std::string_view end) {
    const std::size_t found = text_.find(end, position_ + 2);
    position_ = found == std::string_view::npos ? text_.size() : found + end.size();
  };
  while (true) {
    position_ = std::min(text_.find_first_not_of(" \t\r\n", position_), text_.size());
    const std::string_view rest = text_.substr(position_);
    if (rest.starts_with("//")) {
      skip_past("\n");
    } else if (rest.starts_with("/*")) {
      skip_past("*/");
    } else {
      return;
    }
  }
}

void Lexer::advance() {
  const std::size_t blanks = position_;
  skip_blanks_and_comments();
  line_ += std::count(text_.begin() + blanks, text_.begin() + position_, '\n');
  const std::string_view rest = text_.substr(position_);
  std::size_t length = rest.empty() ? 0 : 1;
  if (rest.starts_with('"')) {
    while (length < rest.size() && rest[length] != '"') length += rest[length] == '\\' ? 2 : 1;
    if (length >= rest.size()) fail("a string has no end");
    ++length;
  } else if (!rest.empty() && is_word_letter(rest[0])) {
    while (length < rest.size()) {
      if (is_word_letter(rest[length]) && !(rest[0] == '.' && rest[length] == '.')) {
        ++length;
      } else if (rest.substr(length).starts_with("::")) {  // As in ld.global.L1::no_allocate.
        length += 2;
      } else {
        break;
      }
    }
  }
  token_ = rest.substr(0, length);
  position_ += length;
}

}  // namespace sim::ptx
