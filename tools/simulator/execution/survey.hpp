/// @file
/// Finds out whether kernels can index an array that is too large to simulate.
#pragma once

#include <map>

#include "execution/state.hpp"

namespace sim {

/// The array lies where no buffer does, so each access to it is refused: a read gives 0, and a
/// write is dropped. Only the addresses matter, and one warp of a few blocks shows those.
class Survey : private Observer {
 public:
  static constexpr Address start = device_memory_end - (Address{1} << 40);

  /// For an array of `size` bytes at `start`, of which some warp should reach byte `goal`.
  Survey(std::uint64_t size, std::uint64_t goal) : size_(size), goal_(goal) {}

  /// Runs a small part of `launch`, which tells its observers nothing.
  void run(Launch& launch);

  /// Whether a warp strayed, or all ended short of the goal. In doubt, it is false.
  [[nodiscard]] bool has_fallen_short() const { return has_strayed_ || !may_reach_goal_; }

  /// Gives the `__device__` variables their old values. A counter that the last block of a launch
  /// sets back to 0 would otherwise be wrong in all later launches.
  void restore_variables() const;

 private:
  void run_first_warp(Launch& launch, std::uint64_t block_index);
  void on_access(const Access& access) override;
  [[nodiscard]] bool is_decided() const { return has_strayed_ || may_reach_goal_; }

  std::uint64_t size_;
  std::uint64_t goal_;
  std::map<std::byte*, std::byte> overwritten_;
  bool has_strayed_ = false;
  bool may_reach_goal_ = false;
};

}  // namespace sim
