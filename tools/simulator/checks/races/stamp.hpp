/// @file
/// One access, in the eight bytes that the shadow keeps of it.
#pragma once

#include "checks/races/work_log.hpp"

namespace sim {

/// When, by which resident thread, and by which instruction. Later stamps compare greater, and
/// all zeros is no access.
struct Stamp {
  static constexpr unsigned slot_bits = 12;
  static constexpr unsigned position_bits = 18;
  static_assert(device::resident_warps * warp_size == 1 << slot_bits);

  std::uint64_t bits;

  static constexpr Stamp of(Time time, std::uint32_t position = 0, unsigned slot = 0) {
    return {(time << position_bits | position) << slot_bits | slot};
  }

  [[nodiscard]] Time time() const { return bits >> (position_bits + slot_bits); }
  [[nodiscard]] std::uint32_t position() const {
    return (bits >> slot_bits) % (1 << position_bits);
  }
  [[nodiscard]] unsigned slot() const { return bits % (1 << slot_bits); }
  [[nodiscard]] unsigned lane() const { return bits % warp_size; }
  bool operator<(Stamp other) const { return bits < other.bits; }
};

/// The shadow keeps each of these apart, so that an atomic never hides a plain access.
enum Use : std::uint8_t { plain_read, plain_write, strong_read, strong_write };
inline constexpr std::array all_uses = {plain_write, strong_write, plain_read, strong_read};

constexpr bool is_write(Use use) { return use == plain_write || use == strong_write; }

}  // namespace sim
