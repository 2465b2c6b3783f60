/// @file
/// The experiment around task 1.
#pragma once

#include "app/trace.hpp"

#include <vector>

namespace block_sync {

/// What the turns made of one shared number.
struct TurnsResult {
  std::uint32_t answer;                ///< Its value at the end.
  std::vector<std::uint32_t> history;  ///< Its value after each turn.
};

/// Has the block with turn b do `answer = answer * b + (b + 1)`. The answer starts at 0.
TurnsResult take_turns(unsigned blocks, Sync sync = Sync::with, Trace trace = {});

}  // namespace block_sync
