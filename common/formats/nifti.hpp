/// @file
/// Scans in NIfTI, the usual format of brain imaging.
#pragma once

#include <formats/volume.hpp>

namespace formats {

/// Reads a NIfTI-1 or NIfTI-2 file, compressed or not, in either byte order and any real type. It
/// applies the scale and intercept, gives sizes in millimetres, and of several frames keeps the
/// first.
/// @throws course::InputError, naming the cause, if the file is no such thing or is damaged.
/// @throws course::MissingLibrary if nifti_clib was not installed.
Volume read_nifti(const std::string& path, const VolumeLimits& limits);

}  // namespace formats
