/// @file
/// The undefined bits in one warp's registers and local memory, and how arithmetic spreads them.
#pragma once

#include <optional>
#include <unordered_map>

#include "checks/origins.hpp"

namespace sim {

class WarpTaint {
 public:
  explicit WarpTaint(const Kernel& kernel) : lanes_(kernel.rows()) {}

  /// The lanes in which any bit of the row is undefined.
  [[nodiscard]] LaneMask lanes(Slot slot) const { return lanes_[slot.number()]; }
  [[nodiscard]] LaneMask lanes(const std::vector<Slot>& slots) const;

  [[nodiscard]] Taint get(Slot slot, unsigned lane) const {
    return (lanes(slot) & lane_bit(lane)) != 0 ? rows_.at(slot.number())[lane] : Taint{};
  }
  void set(Slot slot, unsigned lane, Taint taint);
  void clear(const std::vector<Slot>& slots, LaneMask lanes);

  [[nodiscard]] Taint read_local(unsigned lane, Address address, unsigned size) const;
  void write_local(unsigned lane, Address address, unsigned size, Taint taint);

  /// Gives the results of an instruction that is about to compute in `lanes` their taints.
  /// `scratch` is a warp of the same kernel that may be overwritten.
  void compute(const Warp& warp, const Instruction& instruction, LaneMask lanes,
               const Origins& origins, Warp& scratch);

 private:
  using Row = std::array<Taint, warp_size>;

  void probe(const Warp& warp, const Instruction& instruction, LaneMask lanes, Warp& scratch,
             std::vector<Row>& results) const;

  std::vector<LaneMask> lanes_;
  std::unordered_map<std::uint32_t, Row> rows_;
  std::unordered_map<Address, Taint> local_;  ///< For each byte, by its address and lane.
};

}  // namespace sim
