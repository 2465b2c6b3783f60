// The values of PTX's number and string tokens.
#include <bit>
#include <charconv>

#include "ptx/lexer.hpp"

namespace sim::ptx {
namespace {

template <typename T, typename... Base>
std::optional<T> read_whole(std::string_view digits, Base... base) {
  T value{};
  const char* const start = digits.data();
  const char* const end = start + digits.size();
  const auto [stop, error] = std::from_chars(start, end, value, base...);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

std::optional<Number> read_magnitude(std::string_view token) {
  const auto in_base = [](Number::Kind kind, std::string_view digits,
                          int base) -> std::optional<Number> {
    const auto bits = read_whole<std::uint64_t>(digits, base);
    if (!bits) return std::nullopt;
    return Number{kind, *bits};
  };
  if (token.find('.') != std::string_view::npos) {
    const auto value = read_whole<double>(token);
    if (!value) return std::nullopt;
    return Number{Number::Kind::binary64, std::bit_cast<std::uint64_t>(*value)};
  }
  if (token.ends_with('U')) token.remove_suffix(1);
  if (token.size() < 2 || token[0] != '0') return in_base(Number::Kind::integer, token, 10);
  switch (token[1] | 0x20) {
    case 'f': return in_base(Number::Kind::binary32, token.substr(2), 16);
    case 'd': return in_base(Number::Kind::binary64, token.substr(2), 16);
    case 'x': return in_base(Number::Kind::integer, token.substr(2), 16);
    case 'b': return in_base(Number::Kind::integer, token.substr(2), 2);
    default: return in_base(Number::Kind::integer, token, 8);
  }
}

}  // namespace

std::uint64_t Number::as(Type type) const {
  if (type.size == 4 && kind == Kind::binary64) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<double>(bits)));
  }
  if (type.size == 8 && kind == Kind::binary32) {
    return std::bit_cast<std::uint64_t>(
        static_cast<double>(std::bit_cast<float>(static_cast<std::uint32_t>(bits))));
  }
  return bits;
}

std::optional<Number> read_number(std::string_view token, bool negative) {
  std::optional<Number> number = read_magnitude(token);
  if (number && negative) {
    if (number->kind == Number::Kind::integer) {
      number->bits = 0 - number->bits;
    } else {
      number->bits ^= std::uint64_t{1} << (number->kind == Number::Kind::binary32 ? 31 : 63);
    }
  }
  return number;
}

std::string read_string(std::string_view token) {
  const std::string_view inside = token.substr(1, token.size() - 2);
  std::string text;
  for (std::size_t i = 0; i < inside.size(); ++i) {
    if (inside[i] != '\\') {
      text += inside[i];
    } else if (const auto code = read_whole<unsigned>(inside.substr(i + 1, 3), 8)) {
      text += static_cast<char>(*code);
      i += 3;
    } else {
      text += inside.substr(++i, 1);
    }
  }
  return text;
}

}  // namespace sim::ptx
