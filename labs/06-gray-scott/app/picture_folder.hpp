/// @file
/// Frames as a folder of PNG pictures, with a page that plays them.
#pragma once

#include "app/frame_writer.hpp"

namespace gray_scott {

/// Returns a writer of `path/frame-0001.png` and so on, and `path/index.html`. It replaces a folder
/// that holds only such files, and refuses any other that is not empty.
std::unique_ptr<FrameWriter> make_picture_folder(const std::string& path, const Film& film);

}  // namespace gray_scott
