/// @file
/// Tells a build that failed for want of something in the simulator from one with a mistake.
#pragma once

#include <string>

namespace course::tool {

/// True if `-lNAME` is one of the toolkit's libraries.
bool is_nvidia_library(const std::string& name);

/// What the compiler's or linker's `diagnostics` show that the program needs, and the simulator
/// lacks; empty if they show nothing of the kind.
std::string missing_feature_in(const std::string& diagnostics);

}  // namespace course::tool
