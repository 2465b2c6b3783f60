/// @file
/// What the parts of a chart share.
#pragma once

#include <fmt/format.h>

#include <string>

#include "system/text.hpp"

namespace course::tool {

inline constexpr double letter_width = 7.5;  // Generous for 13-pixel sans-serif type.
inline constexpr const char* faint_text = "fill='#57606a'";

inline std::string text_at(double x, double y, const std::string& text,
                           const std::string& attributes = "") {
  const std::string escaped = replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;");
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, escaped);
}

}  // namespace course::tool
