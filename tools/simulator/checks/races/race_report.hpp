/// @file
/// A race, in a learner's words.
#pragma once

#include "checks/races/happens_before.hpp"

namespace sim {

/// One side of a race: a thread of a launch, or a whole copy.
struct Accessor {
  const Work* work = nullptr;
  bool writes = false;
  Stamp stamp{};             ///< Only in a launch.
  bool knows_thread = true;  ///< If not, the stamp is of some access to the same buffer.

  /// Null for a copy.
  [[nodiscard]] const Instruction* instruction() const {
    return work->kernel == nullptr ? nullptr : &work->kernel->code[stamp.position()];
  }

  /// The kernel's line; for a copy or a library's kernel, the host's.
  [[nodiscard]] SourceLine line() const;
};

struct Race {
  Accessor later;
  Accessor earlier;
  Relation relation = Relation::other_work;
  const Region* region = nullptr;
  std::uint64_t offset = 0;
  unsigned size = 1;

  [[nodiscard]] FaultKind kind() const {
    return region->kind == Region::Kind::shared ? FaultKind::shared_race : FaultKind::global_race;
  }
  [[nodiscard]] bool is_warning() const { return relation == Relation::unacquired; }
};

Fault explain_race(const Race& race);

/// For two atomics, of which the later reads a value that a flag has announced.
Fault explain_unfenced_value(const Race& race);

/// For the host touching byte `offset` of `region` while `device` may still be at work on it.
Fault explain_host_race(SourceLine where, bool host_writes, const Accessor& device,
                        const Region& region, std::uint64_t offset);

}  // namespace sim
