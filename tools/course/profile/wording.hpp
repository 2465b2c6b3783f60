/// @file
/// The words and figures of a profile, as a reader sees them.
#pragma once

#include "grading/logs.hpp"

namespace course::tool {

/// A profile's lines are kept to this many columns where they can be.
inline constexpr std::size_t profile_width = 100;

/// Such as "render.cu:22".
std::string short_name_of(const SourceLine& where);

/// The reader's term for one of the model's bounds or causes, such as "DRAM bandwidth" for "DRAM".
std::string term_for(const std::string& cause);

/// Three significant digits, and never an exponent.
std::string three_digits(double value);

/// Such as "2.50 µs" or "12.5 ms".
std::string estimated_time(double microseconds);

/// Such as "62%" for 0.62.
std::string as_percentage(double share);

/// Breaks `text` at spaces. The first line starts with `lead`, and the others with as many spaces.
std::string hanging_paragraph(const std::string& lead, const std::string& text);

}  // namespace course::tool
