/// @file
/// Finds a way to confine submissions that works on this machine.
#pragma once

#include "sandbox/sandbox.hpp"

namespace course::tool {

/// Returns bubblewrap or else, for root, a spare user: the first that starts and cannot open any of
/// the plan's secrets. It tries them in `scratch`. Throws an Error that says why neither will do.
Confinement choose_confinement(SandboxPlan plan, const fs::path& scratch);

const char* name_of(Confinement confinement);

}  // namespace course::tool
