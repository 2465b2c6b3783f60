/// @file
/// Decides which side of a divergent branch runs first, so that the lanes meet again.
#pragma once

#include "program/kernel.hpp"

namespace sim {

/// Sets each instruction's rank. An instruction ranks after everything that can lead to it, what
/// follows a loop ranks after the whole loop, and a function ranks before its caller. Running the
/// lowest rank first then makes lanes wait for each other at the first point that they share.
/// Each loop gets a run of ranks, which is added to the kernel's `loops`.
/// The order of the text would not do: nvcc moves blocks to the end and jumps back from them.
void rank_instructions(Kernel& kernel);

}  // namespace sim
