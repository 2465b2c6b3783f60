/// @file
/// The instruction set. Each other file in this folder decodes and executes one family of opcodes.
#pragma once

#include <utility>

#include "program/kernel.hpp"
#include "ptx/syntax.hpp"

namespace sim {
class KernelBuilder;
}

namespace sim::isa {

/// @throws Unsupported with the reason, if the opcode, a modifier or an operand is not known.
std::pair<Instruction, Dataflow> decode(const ptx::Instruction& syntax, KernelBuilder& builder);

/// An instruction that stops the kernel with its `unsupported[reason]`.
Instruction refusal(std::uint32_t reason);

}  // namespace sim::isa
