/// @file
/// The end of every runtime function that the simulator does not implement.
#pragma once

namespace sim {

/// Reports the call as unsupported, and ends the program.
[[noreturn]] void missing_function(const char* name);

}  // namespace sim
