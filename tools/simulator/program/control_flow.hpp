/// @file
/// Where control can go in a kernel. Instructions are named by their place in its code.
#pragma once

#include <optional>

#include "program/kernel.hpp"

namespace sim {

/// The instructions that can run straight after the one at `position`, within its routine.
std::vector<std::uint32_t> successors_of(const Kernel& kernel, std::uint32_t position);

/// True if a thread can get from `start` to `goal` without leaving their routine.
bool leads_to(const Kernel& kernel, std::uint32_t start, std::uint32_t goal);

/// True if every thread that runs `other` runs `position` too, before it or after it.
bool always_accompanies(const Kernel& kernel, std::uint32_t position, std::uint32_t other);

/// The branches that decide whether `loop` runs again, and the one just before it that decides
/// whether it runs at all: the compiler moves a loop's first test out of it.
std::vector<std::uint32_t> tests_of(const Kernel& kernel, const Loop& loop);

/// The rank of the last instruction of `loop` whose running depends on `branch`, which is in it.
std::uint32_t last_rank_decided_by(const Kernel& kernel, const Instruction& branch,
                                   const Loop& loop);

/// Code between a branch and the point where its sides meet again, that only computes.
struct Detour {
  const Instruction* join = nullptr;
  std::vector<Slot> results;
};

/// None if the branch decides anything else: a store, a meeting, an exit or a loop's next round.
std::optional<Detour> detour_from(const Kernel& kernel, const Instruction& branch);

}  // namespace sim
