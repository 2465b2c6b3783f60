/// @file
/// Reads and validates lab.json; docs/instructors/lab-files.md gives the format.
#pragma once

#include <string>
#include <vector>

#include "labs/lab.hpp"

namespace course::tool {

/// Parses the manifest of the lab in the folder called `folder_name`. Throws an Error that names
/// the file, the place and the cause.
Lab parse_manifest(const std::string& text, const std::string& folder_name);

/// Reads the labs under `root`, in teaching order: all of them, or only the one `wanted`.
std::vector<Lab> load_labs(const std::string& root, const std::string& wanted = {});

}  // namespace course::tool
