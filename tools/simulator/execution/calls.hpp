/// @file
/// Calls of device functions that nvcc did not inline. Each lane has a stack of its own.
#pragma once

#include "execution/state.hpp"

namespace sim {

/// Copies the arguments into a new frame, and sends the lanes to their callee.
void call_function(Warp& warp, Path path);

/// Copies the results out, and sends the lanes back. In the kernel's own body, they exit.
void return_from_call(Warp& warp, Path path);

}  // namespace sim
