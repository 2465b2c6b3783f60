/// @file
/// Reading and writing whole files, and naming them in messages.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace course::tool {

namespace fs = std::filesystem;

/// Throws an Error that names the file and the cause if it cannot be read.
std::string read_file(const fs::path& path);

/// As `read_file`, but a file that is not there is empty.
std::string read_file_or_nothing(const fs::path& path);

/// Writes under a temporary name and renames, so that a failure leaves the earlier file whole.
void write_file(const fs::path& path, std::string_view text);

/// Makes `folder` and those above it. Like every function here, it blames a full disk on the
/// machine.
void make_folders(const fs::path& folder);

/// As `write_file`, and first makes the folders above it.
void write_with_folders(const fs::path& path, std::string_view text);

/// As `write_with_folders`, but leaves a file that already holds `text` alone, so that what was
/// built from it stays fresh.
void write_file_if_changed(const fs::path& path, std::string_view text);

/// Throws now if `write_file` would fail later, after the long work.
void require_writable(const fs::path& path);

/// Throws an Error that names the cause unless `folder` can take `bytes` more.
void require_room(const fs::path& folder, std::uintmax_t bytes);

/// Makes the paths in `text` that lie below the caller's folder relative to it.
std::string shorten_paths(const std::string& text);

/// A new, private folder that is removed with all that is in it.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const fs::path& parent = fs::temp_directory_path());
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace course::tool
