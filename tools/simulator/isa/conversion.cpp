// cvt, between the integer types, float and double.
#include "isa/lanewise.hpp"

namespace sim::isa {
namespace {

/// The `mode` of a cvt.
enum CvtMode : std::uint8_t { keeps_fraction, rounds_to_integer };

/// Holds every 64-bit integer and every double, so a conversion through it rounds once.
using Exact = long double;

Exact read_value(const Instruction& instruction, uint64_t bits) {
  const ptx::Type type = instruction.source_type;
  if (type == ptx::f32) return flushed(instruction, from_bits<float>(bits));
  if (type == ptx::f64) return from_bits<double>(bits);
  bits = extend(bits, type);
  return type.is_signed() ? static_cast<Exact>(static_cast<int64_t>(bits))
                          : static_cast<Exact>(bits);
}

uint64_t clamped_integer(Exact value, const Instruction& instruction) {
  const ptx::Type type = instruction.type;
  const uint64_t sign_bit = uint64_t{1} << (8 * type.size - 1);
  // PTX: NaN gives 0, except that it gives the top bit from a double or into 64 bits.
  if (std::isnan(value))
    return instruction.source_type == ptx::f64 || type.size == 8 ? sign_bit : 0;
  const auto half_range = static_cast<Exact>(sign_bit);
  if (type.is_signed()) return static_cast<int64_t>(std::clamp(value, -half_range, half_range - 1));
  return static_cast<uint64_t>(std::clamp(value, Exact{0}, 2 * half_range - 1));
}

/// Not inlined, so that the compiler cannot move its arithmetic out of the RoundingScope.
[[gnu::noinline]] uint64_t converted(const Instruction& instruction, uint64_t bits) {
  const ptx::Type type = instruction.type;
  if (type.is_integer() && instruction.source_type.is_integer() && !instruction.saturates) {
    return extend(extend(bits, instruction.source_type), type);
  }
  Exact value = read_value(instruction, bits);
  if (instruction.mode == rounds_to_integer) value = std::rint(value);
  if (type.is_integer()) return extend(clamped_integer(value, instruction), type);
  if (instruction.saturates) value = saturate(value);
  if (type == ptx::f64) return to_bits(static_cast<double>(value));
  return to_bits(flushed(instruction, static_cast<float>(value)));
}

void convert(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const RoundingScope rounding(instruction);
  for_each_lane(lanes, [&](unsigned lane) {
    warp.registers.set(instruction.operands[0], lane,
                       converted(instruction, warp.registers.get(instruction.operands[1], lane)));
  });
}

/// Replaces `convert` with vector code, if this is the plain cast from `From` to `To`.
template <typename To, typename From>
bool try_cast(Decoder& d) {
  const auto matches = []<typename T>(ptx::Type type, Slot slot, T) {
    return type.size == sizeof(T) && slot.width == sizeof(Stored<T>) &&
           type.is_float() == std::is_floating_point_v<T> &&
           (type.is_float() || type.is_signed() == std::is_signed_v<T>);
  };
  return matches(d.out.type, d.out.operands[0], To{}) &&
         matches(d.out.source_type, d.out.operands[1], From{}) &&
         vectorised(d, [](From value) { return static_cast<To>(value); });
}

bool is_half(ptx::Type type) { return type.is_float() && type.size == 2; }

}  // namespace

bool decode_conversion(Decoder& d) {
  if (!d.is("cvt")) return false;
  Instruction& out = d.out;
  out.type = d.first_of_two_types();
  out.source_type = d.type();
  if (is_half(out.type) || is_half(out.source_type)) return false;
  bool is_plain = !d.take_float_modifiers();
  if (const std::optional<unsigned> rounding = d.take_one_of({"rni", "rzi", "rmi", "rpi"})) {
    out.rounding = static_cast<std::uint8_t>(*rounding);
    out.mode = rounds_to_integer;
    is_plain = false;
  }
  out.operands[0] = d.destination(d.term(0), out.type, true);
  out.operands[1] = d.source(d.term(1), out.source_type, true);
  out.run = convert;
  if (is_plain) {
    static_cast<void>(try_cast<float, int32_t>(d) || try_cast<float, uint32_t>(d) ||
                      try_cast<double, float>(d) || try_cast<float, double>(d) ||
                      try_cast<int64_t, int32_t>(d) || try_cast<uint64_t, uint32_t>(d) ||
                      try_cast<uint32_t, uint64_t>(d) || try_cast<uint16_t, uint32_t>(d) ||
                      try_cast<uint32_t, uint16_t>(d));
  }
  return true;
}

}  // namespace sim::isa
