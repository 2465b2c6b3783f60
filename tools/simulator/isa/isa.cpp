#include "isa/isa.hpp"

#include "execution/state.hpp"
#include "isa/decoder.hpp"
#include "report/unsupported.hpp"

namespace sim::isa {

Instruction decode(const ptx::Instruction& syntax, KernelBuilder& builder) {
  Decoder decoder(syntax, builder);
  for (const auto family :
       {decode_control, decode_memory, decode_atomic, decode_move, decode_conversion,
        decode_comparison, decode_collective, decode_float, decode_integer, decode_bits}) {
    if (family(decoder)) return decoder.finish();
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
