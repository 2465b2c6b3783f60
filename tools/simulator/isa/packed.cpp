// Integer instructions on the bytes or the 16-bit parts of a word: dot products and distances.
#include "isa/lanewise.hpp"

namespace sim::isa {
namespace {

/// Part `index` of `word`, which is cut into parts of `size` bytes with the sign of `type`.
uint64_t part_of(uint64_t word, unsigned index, unsigned size, ptx::Type type) {
  return extend(word >> (8 * size * index), {type.kind, static_cast<std::uint8_t>(size)});
}

/// `vector_length` parts of a, times as many bytes of b from byte `mode` on, plus c.
void dot_product(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const unsigned parts = instruction.vector_length;
  set_each_lane(warp, instruction, lanes, [&](auto operand) {
    uint64_t sum = operand(3);
    for (unsigned i = 0; i < parts; ++i) {
      sum += part_of(operand(1), i, 4 / parts, instruction.source_type) *
             part_of(operand(2), instruction.mode + i, 1, instruction.type);
    }
    return sum;
  });
}

/// The distances between the parts of a and b: each in its place, or all added to c.
template <unsigned parts, bool adds>
bool distances(Decoder& d) {
  return scalar(d, [](uint32_t a, uint32_t b, uint32_t c) {
    uint32_t result = adds ? c : 0;
    for (unsigned i = 0; i < parts; ++i) {
      const uint64_t x = part_of(a, i, 4 / parts, ptx::u32);
      const uint64_t y = part_of(b, i, 4 / parts, ptx::u32);
      result += static_cast<uint32_t>(x < y ? y - x : x - y) << (adds ? 0 : 32 / parts * i);
    }
    return result;
  });
}

}  // namespace

bool decode_packed(Decoder& d) {
  if (d.is("dp4a") || d.is("dp2a")) {
    d.out.source_type = d.first_of_two_types();
    d.out.vector_length = d.is("dp4a") ? 4 : 2;
    if (d.is("dp2a")) d.out.mode = d.require_one_of({"lo", "hi"}) == 0 ? 0 : 2;
    d.bind(ptx::u32, {ptx::u32, ptx::u32, ptx::u32});
    d.out.run = dot_product;
    return true;
  }
  // nvcc makes all the other SIMD intrinsics, such as __vadd4, out of ordinary instructions.
  if (!d.has_only_type(ptx::u32)) return false;
  if (d.is("vabsdiff2")) return d.take("add") ? distances<2, true>(d) : distances<2, false>(d);
  if (d.is("vabsdiff4")) return d.take("add") ? distances<4, true>(d) : distances<4, false>(d);
  return false;
}

}  // namespace sim::isa
