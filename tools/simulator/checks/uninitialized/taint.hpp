/// @file
/// Which bits of a value come from memory that nothing wrote, and from which load.
#pragma once

#include <cstdint>

namespace sim {

struct Taint {
  /// Where undefined bits came from, and whether they have been computed with since.
  struct Trace {
    std::uint16_t origin : 15;  ///< Indexes Origins. 0 in memory that is as it was allocated.
    std::uint16_t is_computed : 1;
  };

  std::uint64_t bits = 0;  ///< Set where the value is undefined.
  Trace trace{};

  explicit operator bool() const { return bits != 0; }

  /// Every bit of the result of a computation with this value.
  [[nodiscard]] Taint smeared() const { return {bits != 0 ? UINT64_MAX : 0, {trace.origin, 1}}; }

  /// Adds `part`, as the bytes from `byte` on.
  void insert(Taint part, unsigned byte) {
    if (!part) return;
    if (bits == 0 || part.trace.is_computed > trace.is_computed) trace = part.trace;
    bits |= part.bits << 8 * byte;
  }

  [[nodiscard]] Taint byte(unsigned index) const { return {bits >> 8 * index & 0xff, trace}; }
};

/// All the bits of a value of `size` bytes.
constexpr std::uint64_t bits_of_size(unsigned size) { return UINT64_MAX >> (64 - 8 * size); }

}  // namespace sim
