/// @file
/// Runs one warp for a while.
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

}  // namespace sim
