/// @file
/// The lab's own files: NAME.info and NAME.asc come in, and NAME.net goes out.
#pragma once

#include "app/volume.hpp"

#include <course/output_file.hpp>

namespace reduction {

/// Reads `nx ny nz dx dy dz` from the file `info`, and a value for each voxel from the file `asc`.
/// @throws course::InputError, naming the file, the line and the cause, if either is wrong.
Volume read_text_volume(const std::string& info, const std::string& asc);

/// Writes `values` apart by spaces, each with just enough digits to give the same float again.
void write_values(course::OutputFile& file, const std::vector<float>& values);

}  // namespace reduction
