/// @file
/// Frames in an HDF5 file, laid out as the Gray Scott School's tools expect.
#pragma once

#include "app/frame_writer.hpp"

namespace gray_scott {

/// Returns whether the program was built with the HDF5 library.
bool has_hdf5();

/// Returns a writer of the dataset `matrix`: float32, [frames, rows, columns], a chunk a frame.
/// @throws course::MissingLibrary unless has_hdf5().
std::unique_ptr<FrameWriter> make_hdf5_file(const std::string& path, const Film& film);

}  // namespace gray_scott
