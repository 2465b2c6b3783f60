/// @file
/// Saving frames so that a run may stop at any time, and lose nothing.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

namespace formats {

/// The frames that a run will make: pictures of one field of floats, row by row.
struct Frames {
  int count;            ///< How many there are.
  int rows;             ///< In each.
  int columns;          ///< In each.
  const char* program;  ///< Who makes them. A later run replaces only its own pictures.
  const char* title;    ///< For the page that plays them, as HTML.
  const char* field;    ///< What they show, likewise.
  float brightest;      ///< The value that gets the last of the colours, where 0 gets the first.

  /// Returns the floats in a frame.
  std::size_t cells() const { return std::size_t(rows) * columns; }
};

/// Saves frames under a name that says they are partial. Between two calls they are all readable.
/// Only commit() touches an earlier result. Every failure is a course::InputError with the cause.
/// A new writer checks that it can write to its path, but makes nothing before the first frame.
class FrameWriter {
 public:
  virtual ~FrameWriter() = default;

  /// Saves the next frame. If that fails, the earlier ones stay readable.
  virtual void write(const float* frame) = 0;

  /// Gives the frames their real name, and returns what to open. Call it once, last.
  virtual std::string commit() = 0;

  /// Returns where the frames are until then.
  virtual std::string partial_path() const = 0;
};

/// Returns whether the program was built with the HDF5 library.
bool has_hdf5();

/// Returns a writer of the dataset `matrix`: float32, [frames, rows, columns], a chunk a frame.
/// That is the layout which the Gray Scott School's tools expect.
/// @throws course::MissingLibrary unless has_hdf5().
std::unique_ptr<FrameWriter> make_hdf5_file(const std::string& path, const Frames& frames);

/// Returns a writer of `path/frame-0001.png` and so on, and `path/index.html`, which plays them. It
/// replaces a folder that holds only such files, and refuses any other that is not empty.
std::unique_ptr<FrameWriter> make_picture_folder(const std::string& path, const Frames& frames);

/// Returns what a result for `path` replaces: that, with no slash at its end, or what it links to.
std::string target_of(const std::string& path);

/// Calls `create` with `stem.partial`, `stem.partial-2` and so on, each followed by `extension`,
/// until it finds a name that is free, and returns that. `create` works as `mkdir` does.
std::string create_partial(const std::string& stem, const std::string& extension,
                           const std::function<int(const char*)>& create);

/// Throws the course::InputError for a `path` that cannot be written because of `cause`.
[[noreturn]] void cannot_write(const std::string& path, const std::string& cause);

}  // namespace formats
