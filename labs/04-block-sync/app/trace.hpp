/// @file
/// A record of when each block worked and waited, for the timeline.
#pragma once

#include <cstdint>

namespace block_sync {

/// One round of one block, in nanoseconds on the device's clock.
struct Stamps {
  std::uint64_t started;   ///< It began its own work.
  std::uint64_t arrived;   ///< It ended that, and came to the synchronisation.
  std::uint64_t released;  ///< It was let through.
  std::uint64_t done;      ///< It had used what the others wrote.
};

/// Where a kernel keeps its Stamps. The default one keeps none, and slows nothing down.
struct Trace {
  Stamps* stamps = nullptr;  ///< Device memory for `rounds` of them a block, block by block.
  unsigned rounds = 0;       ///< How many of the first rounds are traced.
};

/// Whether an experiment's kernel calls the student's code, or goes on without.
enum class Sync {
  with,     ///< It does.
  without,  ///< It does not, and so has a race.
};

}  // namespace block_sync
