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

/// Copies CMake's compile_commands.json to the top of the course, with the task files in labs/
/// added. A checkout that cannot be written goes without.
void write_editor_commands(const Toolchain& toolchain);

}  // namespace course::tool
