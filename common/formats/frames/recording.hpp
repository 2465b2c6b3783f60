/// @file
/// Saving a run's frames as they come, with progress, so that Ctrl-C or an error loses none.
#pragma once

#include <formats/frames/frame_writer.hpp>

#include <course/progress.hpp>

#include <optional>

namespace formats {

/// The output of one run. If the run ends early, the program says where the finished frames are.
class Recording {
 public:
  /// Checks that it can write to `path`: an HDF5 file if that ends in `.h5` or `.hdf5`, or else a
  /// folder of pictures. An empty one discards the frames.
  Recording(const std::string& path, const Frames& frames);

  /// Starts the clock of the progress, and watches for Ctrl-C.
  void start();

  /// Returns how many frames have been added.
  int count() const { return count_; }

  /// Saves the next frame.
  /// @throws std::runtime_error if that is one too many, or course::InputError if saving fails.
  void add(const float* frame);

  /// Gives the frames their real name, and returns what to open, or "" if they were discarded.
  /// @throws std::runtime_error if some never came.
  std::string finish();

 private:
  int planned_;
  int count_ = 0;
  std::unique_ptr<FrameWriter> writer_;
  std::optional<course::Progress> progress_;
};

}  // namespace formats
