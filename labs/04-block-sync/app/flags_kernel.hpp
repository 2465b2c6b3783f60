/// @file
/// The experiment around task 2.
#pragma once

#include "app/trace.hpp"

#include <vector>

namespace block_sync {

/// What the blocks made of one another's values. Each array has an element a block.
struct ExchangeResult {
  std::vector<std::uint32_t> results;  ///< `published[blocks - 1 - b] * (b + 2)`.
  std::vector<std::uint32_t> totals;   ///< The sum of all that was published, as block b saw it.
  std::vector<unsigned> flags;         ///< The barrier's, at the end.
};

/// Has a block publish each of `values`, meet the others at flag_barrier(), and read theirs.
ExchangeResult exchange(const std::vector<std::uint32_t>& values, Sync sync = Sync::with,
                        Trace trace = {});

/// Returns the most values that exchange() can take on this device.
unsigned room_for_exchange();

}  // namespace block_sync
