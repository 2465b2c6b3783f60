/// @file
/// The functions that a real driver links into a kernel: `printf`, `assert`, `malloc` and `free`.
#pragma once

#include <string_view>

#include "execution/state.hpp"

namespace sim::isa {

/// The handler for a call of `name` from `site`; null if that is not such a function.
Handler library_function(std::string_view name, const CallSite& site);

void heap_allocate(Warp& warp, const Instruction& instruction, LaneMask lanes);
void heap_free(Warp& warp, const Instruction& instruction, LaneMask lanes);

}  // namespace sim::isa
