/// @file
/// Reads PTX text. The parser knows the grammar and no opcode.
#pragma once

#include <string_view>

#include "ptx/syntax.hpp"

namespace sim::ptx {

/// @throws Unsupported if `text` cannot be read.
Module parse(std::string_view text);

}  // namespace sim::ptx
