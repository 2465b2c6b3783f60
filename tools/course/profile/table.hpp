/// @file
/// Figures in columns.
#pragma once

#include <cstdint>

#include "system/text.hpp"

namespace course::tool {

/// Aligns the first column to the left, and the figures to the right. Returns a line for each row.
Strings lay_out(const std::vector<Strings>& rows);

/// Pads the last column, so that `lay_out` aligns its words to the left.
std::vector<Strings> with_last_column_left(std::vector<Strings> rows);

/// Such as "1,048,576".
std::string with_commas(std::uint64_t number);

}  // namespace course::tool
