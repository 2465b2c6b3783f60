/// @file
/// Figures in columns.
#pragma once

#include <cstdint>

#include "system/text.hpp"

namespace course::tool {

/// Aligns the first column to the left, and the figures to the right. Returns a line for each row.
Strings lay_out(const std::vector<Strings>& rows);

/// Such as "1,048,576".
std::string with_commas(std::uint64_t number);

}  // namespace course::tool
