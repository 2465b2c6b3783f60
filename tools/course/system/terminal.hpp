/// @file
/// Results go to standard output, and everything else to standard error.
#pragma once

#include <string>

namespace course::tool {

enum class Style { bold = 1, red = 31, green = 32, yellow = 33 };

/// Styles `text` for standard output: only on a terminal, and not with NO_COLOR.
std::string styled(const std::string& text, Style style);

void print_result(const std::string& line);
void print_progress(const std::string& line);

/// A steady clock, and its time at the last of those two calls.
double seconds_now();
double last_printed_at();

}  // namespace course::tool
