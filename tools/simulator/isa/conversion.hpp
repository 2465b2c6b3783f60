/// @file
/// Any of PTX's numbers as one host type.
#pragma once

#include <cstdint>

#include "program/instruction.hpp"

namespace sim::isa {

/// Holds every 64-bit integer and every double, so a conversion through it rounds once.
using Exact = long double;

/// What `bits` mean as a `type`. Of a pair of halves, the lower.
Exact exact_value(ptx::Type type, std::uint64_t bits, bool flushes_subnormals);

}  // namespace sim::isa
