/// @file
/// Writes a zip through CMake, which every student has, so that handing in needs no other library.
#pragma once

#include "release/contents.hpp"

namespace course::tool {

void write_zip(const std::string& cmake, const Contents& contents, const fs::path& zip);

}  // namespace course::tool
