#include "isa/isa.hpp"

#include "execution/state.hpp"
#include "isa/decoder.hpp"
#include "report/unsupported.hpp"

namespace sim::isa {
namespace {

/// The role of an instruction whose family does not give it one.
Role arithmetic_role(const Decoder& d) {
  if (!d.has_type() || d.out.flow != Flow::next) return Role::mixes;
  const auto is_one_of = [&](std::initializer_list<std::string_view> opcodes) {
    return std::any_of(opcodes.begin(), opcodes.end(), [&](auto opcode) { return d.is(opcode); });
  };
  if (is_one_of({"mov", "selp", "and", "or", "prmt", "bfi"})) return Role::copies_bits;
  if (d.out.type.is_float() || d.type().is_float()) return Role::mixes;
  if (d.is("cvt")) return Role::copies_bits;
  return is_one_of({"shl", "shr", "shf", "bfe", "xor", "not", "lop3", "mul"}) ? Role::moves_bits
                                                                              : Role::mixes;
}

}  // namespace

std::pair<Instruction, Dataflow> decode(const ptx::Instruction& syntax, KernelBuilder& builder) {
  Decoder decoder(syntax, builder);
  for (const auto family :
       {decode_control, decode_memory, decode_atomic, decode_move, decode_conversion,
        decode_comparison, decode_collective, decode_float, decode_integer, decode_bits}) {
    if (!family(decoder)) continue;
    if (decoder.out.role == Role::mixes) decoder.out.role = arithmetic_role(decoder);
    return {decoder.finish(), std::move(decoder.dataflow)};
  }
  throw Unsupported("the opcode is not implemented for this type");
}

Instruction refusal(std::uint32_t reason) {
  Instruction instruction;
  instruction.target = reason;
  instruction.run = [](Warp& warp, const Instruction& self, LaneMask) {
    stop_kernel(warp, self, "unsupported",
                "the simulator cannot run " + warp.launch->kernel.unsupported[self.target], "");
  };
  return instruction;
}

}  // namespace sim::isa
