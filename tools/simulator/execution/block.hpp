/// @file
/// Sets up resident blocks.
#pragma once

#include <memory>

#include "execution/state.hpp"

namespace sim {

/// Room for one block of `launch`: its warps, registers, shared and local memory.
std::unique_ptr<Block> make_block(Launch& launch, unsigned place);

/// Puts the threads of the grid's block `index` at the kernel's first instruction.
void start_block(Block& block, const Launch& launch, std::uint64_t index);

}  // namespace sim
