/// @file
/// Text as a JSON string. The runtime writes so little JSON that a library for it is not worth the
/// seconds that every student would wait for it to compile.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <string>

namespace sim {

/// The bytes of the UTF-8 letter that `text` begins with; 0 if it begins with none.
constexpr std::size_t letter_size(std::string_view text) {
  const std::size_t size = std::countl_one(static_cast<unsigned char>(text[0]));
  if (size == 0) return 1;
  if (size == 1 || size > std::min<std::size_t>(4, text.size())) return 0;
  int code = text[0] & 0x7f >> size;
  for (const char next : text.substr(1, size - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    code = code << 6 | (next & 0x3f);
  }
  const bool is_shortest = code >= std::array{0x80, 0x800, 0x10000}[size - 2];
  const bool is_surrogate = code >= 0xd800 && code < 0xe000;
  return is_shortest && !is_surrogate && code <= 0x10ffff ? size : 0;
}

/// A source line may be in any encoding, so a byte that is not UTF-8 becomes U+FFFD.
inline std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (std::size_t size = 0; !text.empty(); text.remove_prefix(std::max<std::size_t>(size, 1))) {
    size = letter_size(text);
    const bool is_plain =
        size > 1 || (size == 1 && text[0] >= ' ' && text[0] != '"' && text[0] != '\\');
    json +=
        is_plain ? text.substr(0, size) : fmt::format("\\u{:04x}", size == 0 ? 0xfffd : text[0]);
  }
  return json + '"';
}

}  // namespace sim
