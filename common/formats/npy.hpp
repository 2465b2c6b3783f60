/// @file
/// The `.npy` format, in which `numpy.save` writes one array.
#pragma once

#include <formats/array.hpp>
#include <formats/input_file.hpp>

namespace formats {

/// Returns whether `file` starts as that format does.
bool is_npy(const InputFile& file);

/// Reads `file`: versions 1 to 3, in either byte order and order of axes, of any real type.
Array read_npy(InputFile& file, const Needs& needs);

}  // namespace formats
