/// @file
/// Runs a few blocks of a kernel's unoptimised build before its launch, and then undoes their work.
/// That shows the mistakes which the optimiser erases: a skipped barrier, a local variable with no
/// value, and an overrun of a local array that it keeps in registers.
#pragma once

#include <map>

#include "execution/state.hpp"

namespace sim {

/// Where no path gives a variable a value, even the unoptimised build has no trace of it, but nvcc
/// warns. This has the variable's name for each such `file:line`. It is a fault if a thread gets
/// there.
using UnsetUses = std::map<std::string, std::string>;

class Rehearsals {
 public:
  /// Each line of `unset_uses` is a name, a space and a place.
  explicit Rehearsals(const std::string& unset_uses);

  /// `launch` has not begun, and `guard` opens the host's pages. Returns the faults of those kinds.
  /// Any other only ends the rehearsal, since the launch itself will show it.
  std::vector<Fault> run(const Kernel& unoptimised, const Launch& launch, Observer& guard);

 private:
  UnsetUses unset_uses_;
  std::map<const Kernel*, std::uint64_t> spent_;  ///< Warp instructions.
};

}  // namespace sim
