// Moves between registers, and the instructions that make addresses.
#include "isa/lanewise.hpp"
#include "program/kernel_builder.hpp"

namespace sim::isa {
namespace {

/// Sets operand 0 to operand 1 plus the offset, at whatever widths the two have.
void add_offset(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Slot result = instruction.operands[0];
  const Slot base = instruction.operands[1];
  if (result.width == 8 && base.width == 8) {
    const Source<uint64_t> bases(warp, base);
    const uint64_t offset = instruction.offset;
    fill_row<uint64_t>(warp, result, lanes, [&](unsigned lane) { return bases[lane] + offset; });
    return;
  }
  for_each_lane(lanes, [&](unsigned lane) {
    warp.registers.set(result, lane, warp.registers.get(base, lane) + instruction.offset);
  });
}

bool decode_address(Decoder& d, uint64_t adjustment) {
  const Place place = d.place(d.term(1));
  d.out.operands = {d.destination(d.term(0), d.type()), place.base};
  d.dataflow.sources = {place.base};
  d.out.offset = place.offset + adjustment;
  d.out.run = add_offset;
  return true;
}

/// Operand 0 is the whole, and the next `vector_length` are its parts, lowest first.
void pack(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const ptx::Type part = instruction.source_type;
  for_each_lane(lanes, [&](unsigned lane) {
    uint64_t whole = 0;
    for (unsigned i = 0; i < instruction.vector_length; ++i) {
      whole |= extend(warp.registers.get(instruction.operands[i + 1], lane), part)
               << (8 * part.size * i);
    }
    warp.registers.set(instruction.operands[0], lane, whole);
  });
}

void unpack(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const ptx::Type part = instruction.source_type;
  for_each_lane(lanes, [&](unsigned lane) {
    const uint64_t whole = warp.registers.get(instruction.operands[0], lane);
    for (unsigned i = 0; i < instruction.vector_length; ++i) {
      warp.registers.set(instruction.operands[i + 1], lane,
                         extend(whole >> (8 * part.size * i), part));
    }
  });
}

bool decode_packing(Decoder& d, bool packs) {
  const std::vector<ptx::Term>& parts = d.operand(packs ? 1 : 0).terms;
  if ((parts.size() != 2 && parts.size() != 4) || parts.size() > d.type().size) return false;
  const ptx::Type part{ptx::Type::Kind::bits,
                       static_cast<std::uint8_t>(d.type().size / parts.size())};
  d.out.source_type = part;
  d.out.vector_length = static_cast<std::uint8_t>(parts.size());
  d.out.operands[0] = packs ? d.destination(d.term(0), d.type()) : d.source(d.term(1), d.type());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    d.out.operands[i + 1] = packs ? d.source(parts[i], part) : d.destination(parts[i], part);
  }
  d.out.run = packs ? pack : unpack;
  return true;
}

bool decode_clock(Decoder& d) {
  d.out.operands[0] = d.destination(d.term(0), d.type());
  d.out.role = Role::clock;
  d.out.run = [](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    if (instruction.polls) ++warp.polls;
    for_each_lane(lanes, [&](unsigned lane) {
      warp.registers.set(instruction.operands[0], lane, warp.launch->time());
    });
  };
  return true;
}

bool decode_mov(Decoder& d) {
  if (d.operand(0).terms.size() > 1) return decode_packing(d, false);
  if (d.operand(1).terms.size() > 1) return decode_packing(d, true);
  const std::string_view name = d.term(1).name;
  if (name == "%clock" || name == "%clock64" || name == "%globaltimer") return decode_clock(d);
  if (!name.empty() && !d.builder.find_register(name)) return decode_address(d, 0);
  const auto copy = [&]<typename T>(T) { return vectorised(d, [](T value) { return value; }); };
  return with_float(d.type(), copy) || with_unsigned(d.type(), copy);
}

bool decode_isspacep(Decoder& d) {
  d.out.space = d.take_space();
  if (d.out.space == Space::constant) return false;
  d.bind(ptx::pred, {ptx::u64});
  d.out.run = [](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    for_each_lane(lanes, [&](unsigned lane) {
      const Space space = space_of(warp.registers.get(instruction.operands[1], lane));
      warp.registers.set(instruction.operands[0], lane, space == instruction.space ? 1 : 0);
    });
  };
  return true;
}

}  // namespace

bool decode_move(Decoder& d) {
  if (d.is("mov")) return !d.type().is_predicate() && decode_mov(d);
  if (d.is("isspacep")) return decode_isspacep(d);
  if (!d.is("cvta")) return false;
  const Address window = window_of(d.take_space());
  return decode_address(d, d.take("to") ? 0 - window : window);
}

}  // namespace sim::isa
