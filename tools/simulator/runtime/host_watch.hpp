/// @file
/// Names the line when host code crashes or loops for ever.
#pragma once

namespace sim {

struct Runtime;

/// Installs the signal handlers. Each reports a fault and ends the program.
void watch_host(Runtime& state);

}  // namespace sim
