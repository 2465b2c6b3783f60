/// @file
/// Saving frames so that a run may stop at any time, and lose nothing.
#pragma once

#include <cstddef>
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
std::unique_ptr<FrameWriter> make_writer(const std::string& path, const Frames& frames);

/// Returns whether the program was built with the HDF5 library.
bool has_hdf5();

}  // namespace formats
