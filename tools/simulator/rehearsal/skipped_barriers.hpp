/// @file
/// Finds a barrier that some threads go round before they exit.
#pragma once

#include <map>

#include "checks/findings.hpp"
#include "execution/state.hpp"

namespace sim {

/// A thread that returns early takes no part in later barriers, and that is allowed. The optimiser
/// makes the same code of both, so this needs unoptimised code, and must see each instruction.
class SkippedBarriers : public Observer {
 public:
  explicit SkippedBarriers(FaultSink& sink) : sink_(sink) {}

  void on_block_start(const Block& /*block*/) override { journeys_ = {}; }
  void on_instruction(const Warp& warp, const Instruction& instruction, LaneMask lanes) override;
  void on_access(const Access& access) override;
  void on_barrier(const Block& block, const Barrier& barrier) override;
  void on_launch_end(const Launch& launch) override { findings_.tell(sink_, launch.kernel); }

 private:
  /// What the lanes of one warp have done since the last barrier.
  struct Journey {
    LaneMask has_branched = 0;
    std::map<std::uint32_t, LaneMask> returns;  ///< By the position of each `return` statement.
  };

  void judge(const Warp& waiting, Path path, const Warp& warp, LaneMask gone);

  FaultSink& sink_;
  Findings findings_;
  std::array<Journey, device::threads_per_block / warp_size> journeys_{};
};

}  // namespace sim
