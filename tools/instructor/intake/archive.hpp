/// @file
/// Reads a zip, tar, 7z or rar archive through libarchive, and makes a zip. Both happen in memory.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <variant>

#include "system/files.hpp"

namespace course::tool {

/// The archive is damaged, encrypted or over a limit.
struct BadArchive : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class EntryKind { file, folder, link };

struct ArchiveEntry {
  std::string path;
  EntryKind kind;
  std::uint64_t size;  ///< As the archive claims.
  /// Returns its bytes, and stops at one more than the number given.
  std::function<std::string(std::size_t)> read;
};

using EntryVisitor = std::function<void(const ArchiveEntry&)>;

/// "work" for "work.tar.gz". A name that does not end like an archive's stays as it is.
std::string without_archive_ending(const std::string& name);

inline bool has_archive_ending(const std::string& name) {
  return without_archive_ending(name) != name;
}

/// A file, or the bytes of an archive that lay inside another.
using ArchiveSource = std::variant<fs::path, std::string_view>;

/// Whether it has a first entry, whatever its name. Always false without libarchive.
bool is_archive(const ArchiveSource& source);

/// Throws BadArchive, or an Error if the tool was built without libarchive.
void visit_archive(const ArchiveSource& source, const EntryVisitor& visit);

/// The bytes of a zip with these texts under these paths; none without libarchive.
std::string zip_of(const std::map<std::string, std::string>& files);

}  // namespace course::tool
