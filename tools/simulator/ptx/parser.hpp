/// @file
/// Reads PTX text. The parser knows the grammar and no opcode.
#pragma once

#include <string_view>

#include "ptx/syntax.hpp"

namespace sim::ptx {

/// A statement or a definition that cannot be read is noted in the module, and the rest is kept.
/// @throws Unsupported if `text` is too broken for that.
Module parse(std::string_view text);

}  // namespace sim::ptx
