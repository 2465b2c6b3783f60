/// @file
/// Makes a few files of a tool's hundreds, so that the labs stand out in a students' copy.
#pragma once

#include "system/text.hpp"
#include "system/zip.hpp"

namespace course::tool {

/// The files below the first of `include_folders`, with the .cpp files of each folder joined into
/// one, and likewise the .cu files. Each has the headers that it needs written into it, so only
/// those in a folder called `include` are left. A header is looked for beside the file that names
/// it, and then in the `include_folders`, which are relative to `root`.
Contents joined_sources(const fs::path& root, const Strings& include_folders);

}  // namespace course::tool
