/// @file
/// What the checks need to know of a shuffle.
#pragma once

#include <optional>

#include "execution/state.hpp"

namespace sim::isa {

/// The lane that `lane` reads from. None if that is out of range, and it keeps its own value.
std::optional<unsigned> shuffle_source(const Warp& warp, const Instruction& instruction,
                                       unsigned lane);

}  // namespace sim::isa
