/// @file
/// Writes a zip through CMake, which every student has, so that handing in needs no other library.
#pragma once

#include "building/toolchain.hpp"
#include "release/contents.hpp"

namespace course::tool {

void write_zip(const Toolchain& toolchain, const Contents& contents, const fs::path& zip);

}  // namespace course::tool
