/// @file
/// The two kinds of FrameWriter, and what they share.
#pragma once

#include <formats/frames/frame_writer.hpp>

#include <functional>

namespace formats {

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
