/// @file
/// The undefined bits in one warp's registers and local memory, and how arithmetic spreads them.
#pragma once

#include <unordered_map>

#include "checks/uninitialized/origins.hpp"
#include "program/control_flow.hpp"

namespace sim {

class WarpTaint {
 public:
  explicit WarpTaint(const Warp& warp)
      : lanes_(warp.launch->kernel.rows()), unset_(lanes_.size()), local_size_(warp.local.size) {}

  /// The lanes in which any bit of the row is undefined.
  [[nodiscard]] LaneMask lanes(Slot slot) const { return lanes_[slot.number()]; }
  [[nodiscard]] LaneMask lanes(const std::vector<Slot>& slots) const;

  [[nodiscard]] Taint get(Slot slot, unsigned lane) const {
    if ((lanes(slot) & lane_bit(lane)) == 0) return {};
    if ((unset_[slot.number()] & lane_bit(lane)) == 0) return rows_.at(slot.number())[lane];
    return {slot.width == 0 ? 1 : bits_of_size(slot.width)};
  }
  void set(Slot slot, unsigned lane, Taint taint);
  void clear(const std::vector<Slot>& slots, LaneMask lanes);

  [[nodiscard]] Taint read_local(unsigned lane, Address address, unsigned size) const;
  void write_local(unsigned lane, Address address, unsigned size, Taint taint);

  /// Makes the registers and variables of a routine that `lanes` enter undefined, with no origin.
  void enter(const Warp& warp, const Routine& routine, LaneMask lanes);

  /// Gives the results of an instruction that is about to compute in `lanes` their taints.
  /// `scratch` is a warp of the same kernel that may be overwritten.
  void compute(const Warp& warp, const Instruction& instruction, LaneMask lanes,
               const Origins& origins, Warp& scratch);

  /// An undefined `condition` sends `lanes` into the detour, or round it. That is no more than a
  /// select, as in `sinf` or `x < 0 ? a : b`: what it computes is undefined where it ends.
  void enter(const Detour& detour, Slot condition, LaneMask lanes);

  /// Ends the detours of `lanes` that join at `instruction`.
  void arrive(const Instruction& instruction, LaneMask lanes);

 private:
  struct Excursion {
    const Detour* detour;
    unsigned lane;
    Taint cause;
  };

  using Row = std::array<Taint, warp_size>;

  void probe(const Warp& warp, const Instruction& instruction, LaneMask lanes, Warp& scratch,
             std::vector<Row>& results) const;

  struct LocalByte {
    std::uint8_t bits;
    Taint::Trace trace;
  };

  LocalByte* local_at(unsigned lane, Address address);

  std::vector<LaneMask> lanes_;
  std::vector<LaneMask> unset_;  ///< Of those, the lanes in which nothing has ever set the row.
  std::vector<Excursion> excursions_;
  std::unordered_map<std::uint32_t, Row> rows_;
  std::uint64_t local_size_;
  ZeroedArray<LocalByte> local_;  ///< Lane after lane, once any byte is undefined.
};

}  // namespace sim
