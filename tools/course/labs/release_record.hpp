/// @file
/// The release.json of a students' copy, which says what was given out.
#pragma once

#include <map>

#include "system/files.hpp"
#include "system/text.hpp"

namespace course::tool {

inline constexpr const char* release_record_name = "release.json";

struct ReleaseRecord {
  Strings labs;
  Strings solved;
  std::map<std::string, std::string> digests;  ///< Of each file, as it was released.
};

/// An empty record if nothing was released into `folder` yet. Throws an Error if it is damaged.
ReleaseRecord read_record(const fs::path& folder);

/// Whether the file at `path` in the students' copy `folder` is still what was released.
bool is_as_released(const fs::path& folder, const std::string& path);

}  // namespace course::tool
