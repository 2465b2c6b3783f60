/// @file
/// Half precision, which the host's compiler may lack. A double holds every half, and every sum and
/// product of two, so a result is rounded only once.
#pragma once

#include <cstdint>

#include "program/instruction.hpp"

namespace sim::isa {

/// The half in the low 16 of `bits`. With `flushes`, a subnormal one is zero.
double half_value(std::uint64_t bits, bool flushes);

/// `value` as a half, rounded as the host is set to round.
std::uint16_t half_bits(double value, bool flushes);

/// How many values a register of this type holds, 16 bits apart.
constexpr unsigned parts_of(ptx::Type type) { return type == ptx::f16x2 ? 2 : 1; }

}  // namespace sim::isa
