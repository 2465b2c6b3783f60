/// @file
/// The compile_commands.json from which an editor learns where the headers are.
#pragma once

#include "building/toolchain.hpp"

namespace course::tool {

/// Writes it at the top of the course: CMake's own, with the task files in labs/ added. A checkout
/// that cannot be written goes without.
void write_editor_commands(const Toolchain& toolchain);

}  // namespace course::tool
