// Integer arithmetic. It wraps, as on a GPU, so sums and products are taken in unsigned types.
#include "isa/lanewise.hpp"

namespace sim::isa {
namespace {

template <typename T>
T high_product(T a, T b) {
  using Long = std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>;
  using Longer = std::conditional_t<std::is_signed_v<T>, Int128, Uint128>;
  using Product = std::conditional_t<sizeof(T) == 8, Longer, Long>;
  return static_cast<T>((Product{a} * Product{b}) >> bit_count<T>);
}

template <typename T>
T negative(T a) {
  return static_cast<T>(0 - static_cast<Word<T>>(a));
}

/// PTX leaves division by zero open. A GPU gives all ones and carries on.
template <typename T>
T quotient(T a, T b) {
  const bool negates = std::is_signed_v<T> && b == static_cast<T>(-1);  // The host could overflow.
  const T divisor = b == 0 || negates ? T{1} : b;
  // The host divides vectors only of doubles, which are precise enough for 32 bits.
  using Number = std::conditional_t<sizeof(T) == 4, double, T>;
  const auto whole = static_cast<T>(Number(a) / Number(divisor));
  const T result = negates ? negative(a) : whole;
  return b == 0 ? static_cast<T>(-1) : result;
}

template <typename T>
T remainder_of(T a, T b) {
  using W = Word<T>;
  const auto rest = static_cast<T>(W(a) - W(quotient(a, b)) * W(b));
  return b == 0 ? static_cast<T>(-1) : rest;
}

/// The instructions whose result is the same bits whether or not the operands have a sign.
template <typename T>
bool decode_signless(Decoder& d) {
  using W = Word<T>;
  if (d.is("add")) return vectorised(d, [](T a, T b) -> T { return a + b; });
  if (d.is("sub")) return vectorised(d, [](T a, T b) -> T { return a - b; });
  if (d.is("neg")) return vectorised(d, [](T a) { return negative(a); });
  if (d.is("mul") && d.take("lo")) return vectorised(d, [](T a, T b) -> T { return W{a} * b; });
  if (d.is("mad") && d.take("lo"))
    return vectorised(d, [](T a, T b, T c) -> T { return W{a} * b + c; });
  return false;
}

template <typename T>
bool decode_wide_product(Decoder& d) {
  if constexpr (sizeof(T) == 8) {
    return false;
  } else {
    using Wide = std::conditional_t<sizeof(T) == 4, uint64_t, uint32_t>;
    if (d.is("mul")) return vectorised(d, [](T a, T b) { return Wide(a) * Wide(b); });
    return vectorised(d, [](T a, T b, Wide c) { return Wide(a) * Wide(b) + c; });
  }
}

/// 32 bits of the product of two 24-bit numbers, from bit `first` up.
template <typename T, unsigned first>
bool decode_short_product(Decoder& d) {
  static constexpr auto product = [](T a, T b) {
    const auto low_24 = [](T value) -> int64_t { return static_cast<T>(Word<T>(value) << 8) >> 8; };
    return static_cast<uint32_t>((low_24(a) * low_24(b)) >> first);
  };
  if (d.is("mul24")) return scalar(d, [](T a, T b) { return product(a, b); });
  return scalar(d, [](T a, T b, uint32_t c) { return product(a, b) + c; });
}

template <typename T>
bool decode_with_sign(Decoder& d) {
  using W = Word<T>;
  if (d.is("mul") || d.is("mad")) {
    if (d.require_one_of({"wide", "hi"}) == 0) return decode_wide_product<T>(d);
    if (d.is("mul")) return word_vectorised<T>(d, [](T a, T b) { return high_product(a, b); });
    return scalar(d, [](T a, T b, T c) -> T { return W(high_product(a, b)) + W(c); });
  }
  if constexpr (sizeof(T) == 4) {
    if (d.is("mul24") || d.is("mad24")) {
      return d.require_one_of({"lo", "hi"}) == 0 ? decode_short_product<T, 0>(d)
                                                 : decode_short_product<T, 16>(d);
    }
  }
  d.out.is_integer_division = d.is("div") || d.is("rem");
  if (d.is("div")) return word_vectorised<T>(d, [](T a, T b) { return quotient(a, b); });
  if (d.is("rem")) return word_vectorised<T>(d, [](T a, T b) { return remainder_of(a, b); });
  if (d.is("min")) return vectorised(d, [](T a, T b) { return a < b ? a : b; });
  if (d.is("max")) return vectorised(d, [](T a, T b) { return a > b ? a : b; });
  if (d.is("sad")) {
    return scalar(d, [](T a, T b, T c) -> T { return W(c) + (a < b ? W(b) - W(a) : W(a) - W(b)); });
  }
  if constexpr (std::is_signed_v<T>) {
    if (d.is("abs")) return vectorised(d, [](T a) { return a < 0 ? negative(a) : a; });
  }
  return false;
}

bool decode_saturating(Decoder& d) {
  using T = int32_t;
  static constexpr auto clamped = [](int64_t sum) {
    return static_cast<T>(std::clamp<int64_t>(sum, INT32_MIN, INT32_MAX));
  };
  if (d.type() != ptx::s32 || !(d.is("add") || d.is("sub")) || !d.take("sat")) return false;
  if (d.is("add")) return scalar(d, [](T a, T b) { return clamped(int64_t{a} + b); });
  return scalar(d, [](T a, T b) { return clamped(int64_t{a} - b); });
}

/// The `mode` of an extended-precision sum.
enum CarryMode : std::uint8_t {
  carry_in = 1,
  carry_out = 2,
  subtracts = 4,
  low_half = 8,
  high_half = 16
};

void add_with_carry(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const ptx::Type type = instruction.type;
  const unsigned bits = 8 * type.size;
  const Uint128 mask = (Uint128{1} << bits) - 1;
  const auto widened = [&](unsigned operand, unsigned lane) {
    const uint64_t value = extend(warp.registers.get(instruction.operands[operand], lane), type);
    return type.is_signed() ? static_cast<Uint128>(static_cast<int64_t>(value)) : Uint128{value};
  };
  for_each_lane(lanes, [&](unsigned lane) {
    Uint128 a = widened(1, lane);
    Uint128 b = widened(2, lane);
    if ((instruction.mode & (low_half | high_half)) != 0) {
      a = (a * b) >> ((instruction.mode & high_half) != 0 ? bits : 0);
      b = widened(3, lane);
    }
    const Uint128 carry = (instruction.mode & carry_in) != 0 ? (warp.carries >> lane) & 1 : 0;
    const Uint128 sum = (instruction.mode & subtracts) != 0 ? (a & mask) - (b & mask) - carry
                                                            : (a & mask) + (b & mask) + carry;
    warp.registers.set(instruction.operands[0], lane, static_cast<uint64_t>(sum));
    if ((instruction.mode & carry_out) != 0) {
      warp.carries = (warp.carries & ~lane_bit(lane)) | ((sum >> bits) != 0 ? lane_bit(lane) : 0);
    }
  });
}

bool decode_carry(Decoder& d) {
  unsigned mode = d.is("addc") || d.is("subc") || d.is("madc") ? carry_in : 0;
  if ((mode != 0 || d.is("add") || d.is("sub") || d.is("mad")) && d.take("cc")) mode |= carry_out;
  if (mode == 0) return false;
  const ptx::Type type = d.type();
  if (d.is("sub") || d.is("subc")) mode |= subtracts;
  if (d.is("mad") || d.is("madc")) {
    mode |= d.require_one_of({"lo", "hi"}) == 0 ? low_half : high_half;
    d.bind(type, {type, type, type});
  } else {
    d.bind(type, {type, type});
  }
  d.out.mode = static_cast<std::uint8_t>(mode);
  d.out.run = add_with_carry;
  return true;
}

}  // namespace

bool decode_integer(Decoder& decoder) {
  const ptx::Type type = decoder.type();
  return type.is_integer() &&
         (decode_carry(decoder) || decode_saturating(decoder) ||
          with_unsigned(type, [&]<typename T>(T) { return decode_signless<T>(decoder); }) ||
          with_integer(type, [&]<typename T>(T) { return decode_with_sign<T>(decoder); }));
}

}  // namespace sim::isa
