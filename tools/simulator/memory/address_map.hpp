/// @file
/// Where each state space lies among the 64-bit addresses. Linux maps nothing in these ranges, so
/// host code that follows a device pointer faults, as it would with a GPU.
#pragma once

#include <cstdint>

#include "ptx/type.hpp"

namespace sim {

using Address = std::uint64_t;
using ptx::Space;

inline constexpr Address window_size = Address{1} << 32;
inline constexpr Address shared_window = 0x1f00'0000'0000;
inline constexpr Address local_window = shared_window + window_size;
inline constexpr Address parameter_window = local_window + window_size;
inline constexpr Address code_window = parameter_window + window_size;
inline constexpr Address device_memory_start = 0x2000'0000'0000;
inline constexpr Address device_memory_end = 0x4000'0000'0000;

/// Shared arrays lie this far apart, so that running off one does not land in the next.
inline constexpr Address shared_spacing = Address{1} << 20;

/// True for a null pointer, also with an index added.
constexpr bool is_near_null(Address address) { return address < 65536; }

/// True for the addresses that only the device can follow.
constexpr bool is_device_address(Address address) {
  return address >= shared_window && address < device_memory_end;
}

/// What `cvta` adds to an address in `space` to make it generic.
constexpr Address window_of(Space space) {
  switch (space) {
    case Space::shared: return shared_window;
    case Space::local: return local_window;
    case Space::parameter: return parameter_window;
    default: return 0;
  }
}

/// The space that a generic address points into. Constant memory counts as global.
constexpr Space space_of(Address generic) {
  if (generic - shared_window < window_size) return Space::shared;
  if (generic - local_window < window_size) return Space::local;
  if (generic - parameter_window < window_size) return Space::parameter;
  return Space::global;
}

/// Hashes an address or a count. Times 2^64 over the golden ratio, every bit sways the high ones.
constexpr std::uint64_t mixed(std::uint64_t number) { return number * 0x9e3779b97f4a7c15; }

}  // namespace sim
