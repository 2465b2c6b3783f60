/// @file
/// Writes a zip through CMake, which every student has, so that handing in needs no other library.
#pragma once

#include <map>
#include <string>

#include "system/files.hpp"

namespace course::tool {

struct PackedFile {
  std::string bytes;
  bool is_program = false;
};

/// By path.
using Contents = std::map<std::string, PackedFile>;

/// Writes one such file, with the folders above it.
void write_packed(const fs::path& path, const PackedFile& file);

void write_zip(const std::string& cmake, const Contents& contents, const fs::path& zip);

}  // namespace course::tool
