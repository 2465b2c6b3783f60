/// @file
/// Where each state space lies among the 64-bit addresses. Linux maps nothing there by itself, so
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

/// Pinned and managed buffers lie here, so that an answer's process can show them at the same
/// place.
inline constexpr Address pinned_start = device_memory_end;
inline constexpr Address pinned_end = 0x4400'0000'0000;

/// Here the judge sees the ordinary memory of an answer's process.
inline constexpr Address mirror_start = pinned_end;
inline constexpr Address mirror_end = 0x4c00'0000'0000;

inline constexpr Address page_size = 4096;

constexpr Address page_start(Address address) { return address / page_size * page_size; }

/// Shared arrays lie this far apart, so that running off one does not land in the next.
inline constexpr Address shared_spacing = Address{1} << 20;

/// The address of a local array has the array's number added to it, times this. Pointers that are
/// made from it then tell which array they belong to; see execution/local_arrays.hpp.
inline constexpr Address local_spacing = Address{1} << 21;

/// True for a null pointer, also with an index added.
constexpr bool is_near_null(Address address) { return address < 65536; }

/// True for the addresses that only the device can follow.
constexpr bool is_device_address(Address address) {
  return address >= shared_window && address < device_memory_end;
}

constexpr bool is_pinned_address(Address address) {
  return address >= pinned_start && address < pinned_end;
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
