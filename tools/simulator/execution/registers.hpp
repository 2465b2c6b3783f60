/// @file
/// A warp's register file.
#pragma once

#include <cstring>
#include <type_traits>
#include <vector>

#include "program/instruction.hpp"

namespace sim {

/// The element type of a row that holds `T`.
template <typename T>
using Stored = std::conditional_t<sizeof(T) < 4, std::uint32_t, T>;

class Registers {
 public:
  explicit Registers(const std::vector<std::byte>& initial)
      : chunks_(initial.size() / sizeof(Chunk)) {
    std::memcpy(chunks_.data(), initial.data(), initial.size());
  }

  template <typename T>
  [[nodiscard]] Stored<T>* row(Slot slot) {
    return reinterpret_cast<Stored<T>*>(reinterpret_cast<std::byte*>(chunks_.data()) + slot.offset);
  }

  template <typename T>
  [[nodiscard]] const Stored<T>* row(Slot slot) const {
    return const_cast<Registers*>(this)->row<T>(slot);
  }

  [[nodiscard]] LaneMask predicate(Slot slot) const {
    return *row<LaneMask>(slot) ^ (slot.negated ? all_lanes : 0);
  }

  void set_predicate(Slot slot, LaneMask lanes, LaneMask values) {
    LaneMask& stored = *row<LaneMask>(slot);
    stored = (stored & ~lanes) | (values & lanes);
  }

  /// One lane of a row of any width.
  [[nodiscard]] std::uint64_t get(Slot slot, unsigned lane) const {
    if (slot.width == 0) return (predicate(slot) >> lane) & 1;
    return slot.width == 8 ? row<std::uint64_t>(slot)[lane] : row<std::uint32_t>(slot)[lane];
  }

  void set(Slot slot, unsigned lane, std::uint64_t bits) {
    if (slot.width == 0) {
      set_predicate(slot, lane_bit(lane), bits != 0 ? all_lanes : 0);
    } else if (slot.width == 8) {
      row<std::uint64_t>(slot)[lane] = bits;
    } else {
      row<std::uint32_t>(slot)[lane] = static_cast<std::uint32_t>(bits);
    }
  }

 private:
  struct alignas(32) Chunk {
    std::array<std::byte, 32> bytes;
  };

  std::vector<Chunk> chunks_;
};

}  // namespace sim
