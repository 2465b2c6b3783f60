/// @file
/// The values of PTX's number and string tokens.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ptx/syntax.hpp"

namespace sim::ptx {

/// Reads `12`, `0x1F`, `017`, `0b11`, `4U`, `0f3F800000`, `0d3FF0000000000000` or `1.5`.
std::optional<Number> read_number(std::string_view token, bool negative);

/// Reads a token in quotes. nvcc writes the bytes of accented letters as octal escapes.
std::string read_string(std::string_view token);

}  // namespace sim::ptx
