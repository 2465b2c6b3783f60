/// @file
/// Reads what nvcc writes: dependency files and diagnostics.
#pragma once

#include <string>

#include "system/text.hpp"

namespace course::tool {

/// The prerequisites of the one Makefile rule in `text`.
Strings parse_depfile(const std::string& text);

/// Turns nvcc's `file(21): error` into `file:21: error`, which editors jump to, drops its filler
/// and keeps the beginning.
std::string tidy_diagnostics(const std::string& text);

/// What to add to the compiler's `diagnostics`, where they show a beginner's usual slip.
std::string advice_on_compiling(const std::string& diagnostics);

/// What to add to the linker's `diagnostics` on a lab's tasks, which mean little to a beginner.
std::string advice_on_linking(const std::string& diagnostics);

}  // namespace course::tool
