/// @file
/// A quick hash of an address or a count.
#pragma once

#include <cstdint>

namespace sim {

/// Multiplies by 2^64 over the golden ratio, so that every bit has a say in the high ones.
constexpr std::uint64_t mixed(std::uint64_t number) { return number * 0x9e3779b97f4a7c15; }

}  // namespace sim
