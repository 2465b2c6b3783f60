/// @file
/// Finds lines for the instructions that the optimiser left without one.
#pragma once

#include "program/kernel.hpp"

namespace sim {

/// A load that was moved takes the line that uses its value, and a store that was merged takes the
/// line that computed its value. The line before it in the text is often an unrelated branch.
void guess_lines(Kernel& kernel);

}  // namespace sim
