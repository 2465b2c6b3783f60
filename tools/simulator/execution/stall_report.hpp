/// @file
/// Explains a launch that cannot end: who waits on which line, and why.
#pragma once

#include "execution/stall_watch.hpp"

namespace sim {

/// For a block whose threads all wait at barriers and shuffles that cannot complete.
Fault explain_blocked(const Block& block);

/// For a launch that `watch` has found stuck, with `unstarted` blocks that found no room.
Fault explain_stall(const Blocks& blocks, const StallWatch& watch, std::uint64_t unstarted);

}  // namespace sim
