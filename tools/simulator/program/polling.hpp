/// @file
/// Finds the reads by which one thread waits for another.
#pragma once

#include "program/kernel.hpp"

namespace sim {

/// Sets `polls` on each volatile or atomic read, and each read of the clock, whose value decides
/// whether a loop repeats, and `is_waiting` throughout such a loop if it has no plain access.
/// If the loop also has no way to compute anything, it sets `is_idle` there.
/// Also makes atomic the plain read that opens a compare-and-swap loop: the swap checks its value,
/// and NVIDIA's own guide writes it so. And it sets `drops_result`. The instructions must have
/// their ranks.
void find_polling(Kernel& kernel);

/// The reads of memory that the tests of `loop` depend on, inside it or before it.
std::vector<const Instruction*> deciding_reads(const Kernel& kernel, const Loop& loop);

/// The plain read before `loop` that its test depends on, if the loop itself changes nothing that
/// it tests. That is what the optimiser leaves of a wait on an ordinary variable. Null if there is
/// none.
const Instruction* hoisted_read(const Kernel& kernel, const Loop& loop);

}  // namespace sim
