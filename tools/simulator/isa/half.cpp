// Arithmetic on halves and on pairs of them, which the host's compiler may lack. A double holds
// every half, and every sum and product of two, so a result is rounded only once.
#include "isa/lanewise.hpp"
#include "isa/values.hpp"

namespace sim::isa {
namespace {

constexpr unsigned half_sign = 0x8000;
constexpr unsigned half_infinity = 0x7c00;
constexpr unsigned half_nan = 0x7fff;  // The only one that a GPU's arithmetic gives.

constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<uint64_t>(1023 + exponent) << 52);
}

using HalfOperation = double (*)(double, double, double);

void compute_halves(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const auto operation = reinterpret_cast<HalfOperation>(instruction.function);
  const bool flushes = instruction.flushes_subnormals;
  set_each_lane(warp, instruction, lanes, [&](auto operand) {
    uint64_t result = 0;
    for (unsigned part = 0; part < parts_of(instruction.type); ++part) {
      const auto source = [&](unsigned i) { return half_value(operand(i) >> 16 * part, flushes); };
      const double value = operation(source(1), source(2), source(3));
      result |= uint64_t{half_bits(instruction.saturates ? saturate(value) : value, flushes)}
                << 16 * part;
    }
    return result;
  });
}

bool on_halves(Decoder& d, std::initializer_list<ptx::Type> sources, HalfOperation operation) {
  d.take_one_of({"rn", "approx"});
  d.out.flushes_subnormals = d.take("ftz");
  d.out.saturates = d.take("sat");
  d.bind(d.type(), sources);
  d.out.function = reinterpret_cast<void (*)()>(operation);
  d.out.run = compute_halves;
  return true;
}

}  // namespace

double half_value(uint64_t bits, bool flushes) {
  const auto exponent = static_cast<int>(bits >> 10 & 31);
  const uint64_t fraction = bits & 0x3ff;
  double size = 0;
  if (exponent == 31) {
    size = from_bits<double>(to_bits<double>(INFINITY) | fraction << 42);
  } else if (exponent != 0) {
    size = static_cast<double>(fraction + 0x400) * power_of_two(exponent - 25);
  } else if (!flushes) {
    size = static_cast<double>(fraction) * power_of_two(-24);
  }
  return (bits & half_sign) != 0 ? -size : size;
}

uint16_t half_bits(double value, bool flushes) {
  if (std::isnan(value)) return half_nan;
  const unsigned sign = std::signbit(value) ? half_sign : 0;
  if (std::isinf(value)) return sign | half_infinity;
  // All that is too large rounds as this does: to infinity, or to the largest half.
  value = std::clamp(value, -65535.0, 65535.0);
  // What counts is whether it would reach the smallest normal half if no bits were lost on the way.
  if (flushes && std::abs(value) < 0x1p-14 - 0x1p-26) return sign;
  const int exponent = std::max(static_cast<int>(to_bits(value) >> 52 & 0x7ff) - 1023, -14);
  const double units = std::abs(std::rint(value * power_of_two(10 - exponent)));
  // The leading bit of the units adds one to the exponent, and so does a carry out of them.
  return sign | (((exponent + 14) << 10) + static_cast<unsigned>(units));
}

bool decode_half(Decoder& d) {
  const ptx::Type type = d.type();
  if (!type.is_half()) return false;
  using T = double;
  if (d.is("add")) return on_halves(d, {type, type}, [](T a, T b, T) { return a + b; });
  if (d.is("sub")) return on_halves(d, {type, type}, [](T a, T b, T) { return a - b; });
  if (d.is("mul")) return on_halves(d, {type, type}, [](T a, T b, T) { return a * b; });
  if (d.is("fma")) return on_halves(d, {type, type, type}, [](T a, T b, T c) { return a * b + c; });
  if (d.is("neg")) return on_halves(d, {type}, [](T a, T, T) { return -a; });
  if (d.is("abs")) return on_halves(d, {type}, [](T a, T, T) { return std::abs(a); });
  if (d.is("ex2")) return on_halves(d, {type}, [](T a, T, T) { return std::exp2(a); });
  return d.is("tanh") && on_halves(d, {type}, [](T a, T, T) { return std::tanh(a); });
}

}  // namespace sim::isa
