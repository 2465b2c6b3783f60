// Logic, shifts and bit fields.
#include <functional>

#include "isa/lanewise.hpp"

namespace sim::isa {
namespace {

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

/// Ones in the low `count` bits; all of them if `count` is larger than the type.
template <typename T>
T low_ones(uint32_t count) {
  return static_cast<T>(~shift_left(static_cast<std::make_unsigned_t<T>>(-1), count));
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
  const T shifted = shift_right(a, position & 0xff);
  const T mask = low_ones<T>(length);
  const T sign = std::is_signed_v<T> && length != 0 ? shift_right(shifted, length - 1) & 1 : 0;
  return static_cast<T>(sign != 0 ? shifted | ~mask : shifted & mask);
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

/// Each mode of prmt is four lists of selectors, of which the low bits of c choose one.
bool decode_permutation_mode(Decoder& d, unsigned mode) {
  static constexpr std::array<uint64_t, 6> selectors = {
      0x6543'5432'4321'3210, 0x0123'7012'6701'5670, 0x3333'2222'1111'0000,
      0x3333'3222'3211'3210, 0x3210'2210'1110'0000, 0x3232'1010'3232'1010};
  d.bind(ptx::u32, {ptx::u32, ptx::u32, ptx::u32});
  d.out.mode = static_cast<std::uint8_t>(mode);
  d.out.run = [](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    const uint64_t lists = selectors[instruction.mode];
    set_each_lane(warp, instruction, lanes, [&](auto operand) {
      return permute_bytes(operand(1), operand(2), lists >> (operand(3) % 4 * 16));
    });
  };
  return true;
}

/// The place of the `count`th one in `mask`, from `base` up, or down if `count` is negative.
uint32_t find_nth_one(uint32_t mask, uint32_t base, int32_t count) {
  if (count == 0) return base < 32 && (mask >> base & 1) != 0 ? base : UINT32_MAX;
  const int32_t step = count > 0 ? 1 : -1;
  for (uint32_t place = base; place < 32; place += step) {
    if ((mask >> place & 1) != 0) count -= step;
    if (count == 0) return place;
  }
  return UINT32_MAX;
}

uint32_t apply_truth_table(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
  uint32_t result = 0;
  for (unsigned row = 0; row < 8; ++row) {
    if ((table >> row & 1) == 0) continue;
    result |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
  }
  return result;
}

/// The instructions whose counts of bits either stop at 32 or wrap there.
template <bool clamps>
bool decode_counted_bits(Decoder& d) {
  using T = uint32_t;
  static constexpr auto limited = [](T count) {
    return clamps ? std::min(count, 32U) : count % 32;
  };
  if (d.is("bmsk")) {
    return scalar(d, [](T first, T count) {
      return shift_left(low_ones<T>(limited(count)), limited(first));
    });
  }
  if (d.is("szext")) {
    if (!d.type().is_signed())
      return scalar(d, [](T a, T count) { return extract_field(a, 0, limited(count)); });
    return scalar(d, [](int32_t a, T count) { return extract_field(a, 0, limited(count)); });
  }
  if (d.require_one_of({"l", "r"}) == 0) {
    return vectorised(d, [](T low, T high, T count) {
      return shift_left(high, limited(count)) | shift_right(low, 32 - limited(count));
    });
  }
  return vectorised(d, [](T low, T high, T count) {
    return shift_right(low, limited(count)) | shift_left(high, 32 - limited(count));
  });
}

bool decode_word(Decoder& d) {
  using T = uint32_t;
  if (d.is("prmt")) {
    const std::optional<unsigned> mode = d.take_one_of({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"});
    if (mode) return decode_permutation_mode(d, *mode);
    return scalar(d, [](T a, T b, T c) { return permute_bytes(a, b, c); });
  }
  if (d.is("lop3"))
    return scalar(d, [](T a, T b, T c, T table) { return apply_truth_table(a, b, c, table); });
  if (d.is("fns"))
    return scalar(d, [](T mask, T base, int32_t count) { return find_nth_one(mask, base, count); });
  if (!d.is("shf") && !d.is("bmsk") && !d.is("szext")) return false;
  return d.require_one_of({"wrap", "clamp"}) == 0 ? decode_counted_bits<false>(d)
                                                  : decode_counted_bits<true>(d);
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
    return word_vectorised<T>(d, [](T a, uint32_t position, uint32_t length) {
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
