// Logic, shifts and bit fields.
#include <functional>

#include "isa/lanewise.hpp"

namespace sim::isa {
namespace {

/// Ones in the low `count` bits; all of them if `count` is larger than the type.
template <typename T>
T low_ones(uint32_t count) {
  return count >= bit_count<T> ? static_cast<T>(-1) : static_cast<T>((uint64_t{1} << count) - 1);
}

/// Shifting by the width or more leaves only the sign, where C++ leaves it undefined.
template <typename T>
T shift_right(T a, uint32_t count) {
  if constexpr (std::is_signed_v<T>) {
    return static_cast<T>(a >> std::min(count, bit_count<T> - 1));
  } else {
    return count < bit_count<T> ? static_cast<T>(a >> count) : T{0};
  }
}

template <typename T>
T shift_left(T a, uint32_t count) {
  return count < bit_count<T> ? static_cast<T>(Stored<T>{a} << count) : T{0};
}

template <typename T>
T reverse_bits(T a) {
  T reversed = 0;
  for (unsigned bit = 0; bit < bit_count<T>; ++bit, a >>= 1) reversed = (reversed << 1) | (a & 1);
  return reversed;
}

template <typename T>
T extract_field(T a, uint32_t position, uint32_t length) {
  length &= 0xff;
  if (length == 0) return 0;
  const T shifted = shift_right(a, position & 0xff);
  const T mask = low_ones<T>(length);
  const bool is_negative = std::is_signed_v<T> && (shift_right(shifted, length - 1) & 1) != 0;
  return static_cast<T>(is_negative ? shifted | ~mask : shifted & mask);
}

template <typename T>
T insert_field(T field, T into, uint32_t position, uint32_t length) {
  const T mask = shift_left(low_ones<T>(length & 0xff), position & 0xff);
  return static_cast<T>((into & ~mask) | (shift_left(field, position & 0xff) & mask));
}

/// The highest bit that differs from the sign; all ones if there is none.
template <typename T>
uint32_t highest_bit(T a) {
  if constexpr (std::is_signed_v<T>) a = a < 0 ? static_cast<T>(~a) : a;
  return static_cast<uint32_t>(std::bit_width(static_cast<std::make_unsigned_t<T>>(a))) - 1;
}

uint32_t permute_bytes(uint32_t a, uint32_t b, uint32_t selectors) {
  const uint64_t bytes = uint64_t{b} << 32 | a;
  uint32_t result = 0;
  for (unsigned place = 0; place < 4; ++place, selectors >>= 4) {
    uint32_t byte = (bytes >> (8 * (selectors & 7))) & 0xff;
    if ((selectors & 8) != 0) byte = byte >= 0x80 ? 0xff : 0;
    result |= byte << (8 * place);
  }
  return result;
}

uint32_t apply_truth_table(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
  uint32_t result = 0;
  for (unsigned row = 0; row < 8; ++row) {
    if ((table >> row & 1) == 0) continue;
    result |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
  }
  return result;
}

template <bool left, bool clamps>
bool funnel_shift(Decoder& d) {
  return scalar(d, [](uint32_t low, uint32_t high, uint32_t count) {
    const uint64_t both = uint64_t{high} << 32 | low;
    count = clamps ? std::min(count, 32U) : count % 32;
    return static_cast<uint32_t>(left ? (both << count) >> 32 : both >> count);
  });
}

bool decode_word(Decoder& d) {
  using T = uint32_t;
  if (d.is("prmt")) return scalar(d, [](T a, T b, T c) { return permute_bytes(a, b, c); });
  if (d.is("lop3"))
    return scalar(d, [](T a, T b, T c, T table) { return apply_truth_table(a, b, c, table); });
  if (!d.is("shf")) return false;
  const bool clamps = d.require_one_of({"wrap", "clamp"}) == 1;
  if (d.require_one_of({"l", "r"}) == 0)
    return clamps ? funnel_shift<true, true>(d) : funnel_shift<true, false>(d);
  return clamps ? funnel_shift<false, true>(d) : funnel_shift<false, false>(d);
}

template <typename T>
bool decode_signless_bits(Decoder& d) {
  if (d.is("and")) return vectorised(d, [](T a, T b) -> T { return a & b; });
  if (d.is("or")) return vectorised(d, [](T a, T b) -> T { return a | b; });
  if (d.is("xor")) return vectorised(d, [](T a, T b) -> T { return a ^ b; });
  if (d.is("not")) return vectorised(d, [](T a) -> T { return ~a; });
  if (d.is("shl")) return vectorised(d, [](T a, uint32_t count) { return shift_left(a, count); });
  if (d.is("cnot")) return scalar(d, [](T a) -> T { return a == 0; });
  if (d.is("popc")) return scalar(d, [](T a) -> uint32_t { return std::popcount(a); });
  if (d.is("clz")) return scalar(d, [](T a) -> uint32_t { return std::countl_zero(a); });
  if (d.is("brev")) return scalar(d, [](T a) { return reverse_bits(a); });
  return d.is("bfi") && scalar(d, [](T a, T b, uint32_t position, uint32_t length) {
           return insert_field(a, b, position, length);
         });
}

template <typename T>
bool decode_signed_bits(Decoder& d) {
  if (d.is("shr")) return vectorised(d, [](T a, uint32_t count) { return shift_right(a, count); });
  if (d.is("bfe")) {
    return scalar(d, [](T a, uint32_t position, uint32_t length) {
      return extract_field(a, position, length);
    });
  }
  if (!d.is("bfind")) return false;
  if (!d.take("shiftamt")) return scalar(d, [](T a) { return highest_bit(a); });
  return scalar(d, [](T a) {
    const uint32_t bit = highest_bit(a);
    return bit == UINT32_MAX ? bit : bit_count<T> - 1 - bit;
  });
}

/// A predicate is one word for the whole warp. An unused source is the predicate that is true.
template <typename Operation>
bool predicate_logic(Decoder& d, std::initializer_list<ptx::Type> sources) {
  d.bind(ptx::pred, sources);
  d.out.run = [](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    warp.registers.set_predicate(instruction.operands[0], lanes,
                                 Operation{}(warp.registers.predicate(instruction.operands[1]),
                                             warp.registers.predicate(instruction.operands[2])));
  };
  return true;
}

bool decode_predicate(Decoder& d) {
  if (d.is("and")) return predicate_logic<std::bit_and<>>(d, {ptx::pred, ptx::pred});
  if (d.is("or")) return predicate_logic<std::bit_or<>>(d, {ptx::pred, ptx::pred});
  if (d.is("xor")) return predicate_logic<std::bit_xor<>>(d, {ptx::pred, ptx::pred});
  if (d.is("mov")) return predicate_logic<std::bit_and<>>(d, {ptx::pred});
  return d.is("not") && predicate_logic<std::bit_xor<>>(d, {ptx::pred});
}

}  // namespace

bool decode_bits(Decoder& decoder) {
  const ptx::Type type = decoder.type();
  if (type.is_predicate()) return decode_predicate(decoder);
  return decode_word(decoder) ||
         with_unsigned(type, [&]<typename T>(T) { return decode_signless_bits<T>(decoder); }) ||
         with_integer(type, [&]<typename T>(T) { return decode_signed_bits<T>(decoder); });
}

}  // namespace sim::isa
