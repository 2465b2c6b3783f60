/// @file
/// Saving frames so that a run may stop at any time, and lose nothing.
#pragma once

#include "gray_scott.hpp"

#include <functional>
#include <memory>
#include <string>

namespace gray_scott {

/// Saves frames under a name that says they are partial. Between two calls they are all readable.
/// Only commit() touches an earlier result. Every failure is a course::InputError with the cause.
class FrameWriter {
 public:
  virtual ~FrameWriter() = default;

  /// Saves the next frame. If that fails, the earlier ones stay readable.
  virtual void write(const float* frame) = 0;

  /// Gives the frames their real name. Call it once, last.
  virtual void commit() = 0;

  /// Returns where the frames are until then.
  virtual std::string partial_path() const = 0;

  /// Returns what to open afterwards.
  virtual std::string result_path() const = 0;
};

/// Returns a writer for an HDF5 file if `path` ends in `.h5` or `.hdf5`, or else for a folder of
/// pictures. It checks that it can write there, but makes nothing before the first frame.
std::unique_ptr<FrameWriter> make_writer(const std::string& path, const Film& film);

/// Returns what a result for `path` replaces: that, with no slash at its end, or what it links to.
std::string target_of(const std::string& path);

/// Calls `create` with `stem.partial`, `stem.partial-2` and so on, each followed by `extension`,
/// until it finds a name that is free, and returns that. `create` works as `mkdir` does.
std::string create_partial(const std::string& stem, const std::string& extension,
                           const std::function<int(const char*)>& create);

/// Throws the course::InputError for a `path` that cannot be written because of `cause`.
[[noreturn]] void cannot_write(const std::string& path, const std::string& cause);

}  // namespace gray_scott
