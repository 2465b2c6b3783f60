/// @file
/// Finds the block and the threads of a launch that use memory the most.
#pragma once

#include "course_simulator.h"
#include "execution/state.hpp"

namespace sim {

class Busiest {
 public:
  void start_block(const Block& block);

  /// `global` and `shared` are the lanes of `access` that reach each memory.
  void add(const Access& access, LaneMask global, LaneMask shared);

  /// Raises the `busiest_` counts of `launch` to those of `block`, where they are lower.
  void end_block(const Block& block, CourseSimCounts& launch) const;

 private:
  using ByLane = std::array<std::uint32_t, warp_size>;

  struct Work {
    ByLane loaded_bytes{};
    ByLane stored_bytes{};
    ByLane shared_reads{};
  };

  std::vector<Work> warps_;  ///< By a warp's number.
};

}  // namespace sim
