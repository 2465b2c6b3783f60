/// @file
/// Runs a few blocks of a kernel's unoptimised build before its launch, and then undoes their work.
/// That shows the mistakes which the optimiser erases: a skipped barrier, a local variable with no
/// value, and an overrun of a local array that it keeps in registers.
#pragma once

#include <map>

#include "execution/state.hpp"

namespace sim {

class Rehearsals {
 public:
  /// `launch` has not begun. `guard` opens the host's pages. The faults of the three kinds go to
  /// `sink`; any other only ends the rehearsal, since the launch itself will show it.
  void run(const Kernel& unoptimised, const Launch& launch, Observer& guard, FaultSink& sink);

 private:
  std::map<const Kernel*, std::uint64_t> spent_;  ///< Warp instructions.
};

}  // namespace sim
