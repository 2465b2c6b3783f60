/// @file
/// Writes a students' copy into a folder that may hold an earlier one, and students' work.
#pragma once

#include "labs/release_record.hpp"
#include "system/zip.hpp"

namespace course::tool {

/// Whether the file at `path` is a task file or answers.md, which no later release may change.
bool is_students_file(const fs::path& path);

struct Delivery {
  std::size_t written = 0;
  std::size_t removed = 0;
  Strings kept_starters;  ///< Students' files of which the course has a newer version.
  Strings kept_edits;     ///< Other such files, which someone has changed in the folder.
  Strings kept_dropped;   ///< Changed files that the course no longer has.
};

/// Replaces or removes a file only if it is as `record` says that it was released, and never one of
/// the students'. Then writes the record, with the new digests.
Delivery deliver(const Contents& contents, const fs::path& folder, ReleaseRecord record);

}  // namespace course::tool
