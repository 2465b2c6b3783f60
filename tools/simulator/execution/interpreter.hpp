/// @file
/// Runs one warp for a while, into the functions that it calls and out of them.
#pragma once

#include "execution/holdups.hpp"
#include "execution/state.hpp"

namespace sim {

enum class SliceEnd : std::uint8_t {
  blocked,  ///< Every lane waits or has exited.
  polling,  ///< The warp seems to be waiting for another to write something.
  held,     ///< See Holdups.
  out_of_time
};

/// Runs up to `instructions` of the warp's instructions, each for all the lanes of a path.
SliceEnd run_slice(Warp& warp, std::uint64_t instructions, Holdups& holdups);

/// Copies the arguments into a new frame, and sends the lanes to their callee.
void call_function(Warp& warp, Path path);

/// Copies the results out, and sends the lanes back. In the kernel's own body, they exit.
void return_from_call(Warp& warp, Path path);

}  // namespace sim
