/// @file
/// Writing a file whole or not at all.
#pragma once

#include <cstddef>
#include <string>

namespace course {

/// A file that is written under a temporary name and gets its real one in commit(), so that a
/// failed run never damages an earlier result. A symbolic link is followed, not replaced.
class OutputFile {
 public:
  /// Starts a file that will become `path`.
  /// @throws InputError, naming the path and the cause, if it cannot be written.
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Removes the temporary file, unless it was committed.
  ~OutputFile();

  /// Appends the `size` bytes at `data`.
  /// @throws InputError if that fails, as on a full disk.
  void write(const void* data, std::size_t size);

  /// Finishes the file and gives it its name. Call it once, last.
  /// @throws InputError if that fails.
  void commit();

 private:
  [[noreturn]] void fail(const std::string& cause) const;

  std::string path_;
  std::string target_;
  std::string temporary_;
  int descriptor_ = -1;
};

/// Throws InputError unless `path` can be written, and changes nothing. Call it before long work.
void require_writable(const std::string& path);

}  // namespace course
