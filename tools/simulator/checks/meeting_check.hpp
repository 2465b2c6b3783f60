/// @file
/// Finds barriers that a block does not reach together, and masks that do not match their callers.
#pragma once

#include "checks/findings.hpp"
#include "execution/state.hpp"

namespace sim {

class MeetingCheck : public Observer {
 public:
  explicit MeetingCheck(FaultSink& sink) : sink_(sink) {}

  void on_block_start(const Block& block) override;
  void on_barrier(const Block& block, const Barrier& barrier) override;
  void on_arrival(const Warp& warp, const Instruction& at, LaneMask lanes) override;
  void on_meeting(const Warp& warp, const Instruction& at, LaneMask lanes) override;
  void on_access(const Access& access) override;
  void on_launch_end(const Launch& launch) override { findings_.tell(sink_, launch.kernel); }

 private:
  /// Lanes that a mask names, and that did some work while its callers waited. If they then exit,
  /// they either returned early, which is allowed, or went round the call to code that the callers
  /// will run too, which is not.
  struct Bypass {
    const Instruction* call = nullptr;
    const Instruction* store = nullptr;
    LaneMask callers = 0;
    LaneMask absent = 0;
    bool has_ended = false;  ///< The absent lanes have exited, and the callers have gone on.
  };

  void check_grid_sync(const Access& access);
  void note_work_during_wait(const Access& access);

  FaultSink& sink_;
  Findings findings_;
  std::map<const Instruction*, bool> follows_return_;
  std::array<Bypass, device::resident_warps> bypasses_{};
};

}  // namespace sim
