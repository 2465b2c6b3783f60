/// @file
/// Small helpers for text, which act the same in every locale.
#pragma once

#include <string>
#include <string_view>

namespace formats {

/// Returns whether `letter` is white space.
inline bool is_space(int letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

/// Returns `text` without white space at its ends.
inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Returns `text` with A to Z made small.
inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

}  // namespace formats
