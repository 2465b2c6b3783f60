/// @file
/// Names the line when host code crashes or loops for ever, and shows the guard its faults.
#pragma once

namespace sim {

struct Runtime;

/// Installs the signal handlers.
void watch_host(Runtime& state);

}  // namespace sim
