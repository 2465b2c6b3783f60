/// @file
/// The passes that complete a decoded kernel. The one that finds polling is in polling.hpp.
#pragma once

#include "program/kernel.hpp"

namespace sim {

/// Reading a variable by name cannot fault, so nvcc turns `if (t == 0) x = total;` into a load by
/// every thread and a select. This sets such a load's `wanted_if` to the condition, and moves what
/// computes the condition ahead of the load. It must run before the instructions are ranked.
void find_speculative_loads(Kernel& kernel);

/// Sets each instruction's rank. An instruction ranks after everything that can lead to it, what
/// follows a loop ranks after the whole loop, and a function ranks before its caller. Running the
/// lowest rank first then makes lanes wait for each other at the first point that they share.
/// Each loop gets a run of ranks, which is added to the kernel's `loops`.
/// The order of the text would not do: nvcc moves blocks to the end and jumps back from them.
void rank_instructions(Kernel& kernel);

/// Sets `written_pointers`. `zero` is the row of zeros, from which parameters are addressed.
void find_written_pointers(Kernel& kernel, Slot zero);

/// An atomic on 1 or 2 bytes is compiled to one on the word around them, at an address that is
/// rounded down. This sets its `exact_address`.
void find_small_atomics(Kernel& kernel);

/// Finds lines for the instructions that the optimiser left without one. A load that was moved
/// takes the line that uses its value, and a store that was merged takes the line that computed
/// its value. The line before it in the text is often an unrelated branch.
void guess_lines(Kernel& kernel);

}  // namespace sim
