/// @file
/// Tells a person who is waiting how far a long run has come.
#pragma once

#include <chrono>

#include "execution/state.hpp"

namespace sim {

class Progress : public Observer {
 public:
  /// `first_after` is the seconds that kernels may take before it speaks. `advice` is for a launch
  /// that few would wait for.
  Progress(std::uint64_t first_after, std::string advice)
      : next_at_(static_cast<double>(first_after)), pause_(next_at_), advice_(std::move(advice)) {}

  void on_launch_start(const Launch& launch) override;
  void on_block_end(const Block& block) override;
  void on_access(const Access& access) override {
    if (++accesses_ % 4096 == 0) look(*access.warp->launch);
  }
  void on_launch_end(const Launch& launch) override;

 private:
  [[nodiscard]] double launch_seconds() const;
  void look(const Launch& launch);

  double next_at_;  ///< In the seconds that kernels have taken.
  double pause_;
  std::string advice_;
  double earlier_seconds_ = 0;
  std::uint64_t launches_ = 0;
  std::uint64_t accesses_ = 0;
  std::uint64_t ended_blocks_ = 0;
  std::chrono::steady_clock::time_point started_at_;
};

}  // namespace sim
