/// @file
/// How checks and counters watch a launch. They see everything and change nothing.
#pragma once

#include <array>

#include "memory/region.hpp"
#include "program/instruction.hpp"

namespace sim {

struct Launch;

/// One memory instruction of one warp. The arrays are indexed by lane.
struct Access {
  enum class Kind : std::uint8_t { read, write, atomic };

  const Warp* warp;
  const Instruction* instruction;
  Kind kind;
  unsigned size;     ///< Bytes a lane.
  LaneMask lanes;    ///< Those whose access is valid, and takes place.
  LaneMask refused;  ///< The others. A refused read gives 0, and a refused write is dropped.
  std::array<Address, warp_size> addresses;      ///< In the region's own state space.
  std::array<const Region*, warp_size> regions;  ///< For a refused lane, the nearest one or null.
};

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void on_launch_start(const Launch& /*launch*/) {}

  /// Called before the access changes anything.
  virtual void on_access(const Access& /*access*/) {}

  /// Called once, also when the launch was stopped early.
  virtual void on_launch_end(const Launch& /*launch*/) {}
};

}  // namespace sim
