/// @file
/// Cuts a deck's code out of the programs beside it; docs/instructors/site.md gives the notation.
#pragma once

#include <string>

#include "system/files.hpp"

namespace course::tool {

/// Returns the text of `deck` with each fence that names a file filled in afresh. Throws an Error
/// that names the line of a fence whose file or part is missing, or which has C++ from no file.
std::string with_code_cut_in(const fs::path& deck);

}  // namespace course::tool
