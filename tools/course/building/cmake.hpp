/// @file
/// Drives CMake, which builds everything but the answers. One call runs at a time in a build.
#pragma once

#include <string>

#include "building/toolchain.hpp"

namespace course::tool {

/// Brings `targets` up to date, quietly. Throws an Error with the compiler's words if that fails.
void build_targets(const Toolchain& toolchain, const Strings& targets,
                   const std::string& what = "the given code");

/// Builds the whole project, with progress on standard error.
void build_everything(const Toolchain& toolchain);

/// Reconfigures, and reloads `toolchain`, if the build was made for another GPU. "" is no GPU.
void target_gpu(Toolchain& toolchain, const std::string& architecture);

}  // namespace course::tool
