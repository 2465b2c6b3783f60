/// @file
/// Follows values that come from memory that nothing wrote, or from a lane that took no part in a
/// shuffle. Loading or computing one is harmless; it is a fault when one reaches a branch, an
/// address or the host.
#pragma once

#include <memory>

#include "checks/findings.hpp"
#include "checks/uninitialized/definedness.hpp"
#include "checks/uninitialized/warp_taint.hpp"

namespace sim {

class UninitializedCheck : public Observer {
 public:
  explicit UninitializedCheck(FaultSink& sink) : sink_(sink) {}

  void on_block_start(const Block& block) override;
  void on_access(const Access& access) override;
  void on_meeting(const Warp& warp, const Instruction& at, LaneMask lanes) override;
  void on_instruction(const Warp& warp, const Instruction& instruction, LaneMask lanes) override;
  void on_local_copy(const Warp& warp, unsigned lane, Address to, Address from,
                     std::uint64_t size) override;
  void on_print(const Warp& warp, const Instruction& call, unsigned lane, Address address,
                std::uint64_t size) override;
  void on_launch_end(const Launch& launch) override;

  /// A region that has not been announced here counts as written.
  void on_allocate(const Region& region) override;
  void on_free(const Region& region) override { memory_.erase(&region); }

  /// A memset, or a copy from the host.
  void on_fill(const Region& region, const Span& span);
  void on_copy(const Region& to, const Span& to_span, const Region& from, const Span& from_span);

  /// The fault, if there is one, in the host's getting `span`.
  [[nodiscard]] std::optional<Fault> on_delivery(const Region& region, const Span& span,
                                                 const HostStack& at) const;

  /// False if no kernel has stored computed garbage in `span`.
  [[nodiscard]] bool has_garbage(const Region& region, const Span& span) const;
  [[nodiscard]] bool may_hold_garbage(const Region& region) const;

 private:
  /// The warp's taints, which from now on are kept up to date.
  WarpTaint& trace(const Warp& warp);
  [[nodiscard]] WarpTaint* taint_of(const Warp& warp) const { return warps_[warp.number].get(); }
  [[nodiscard]] const Definedness* map_of(const Region& region) const;
  Definedness& map_for_writing(const Region& region);

  Taint read(const Access& access, unsigned lane, unsigned element);
  void load(const Access& access, const Region& region, LaneMask lanes);
  void store(const Access& access, const Region& region, LaneMask lanes);
  void update(const Access& access, const Region& region, LaneMask lanes);
  Taint shuffled(const Warp& warp, const Instruction& at, unsigned lane,
                 const std::array<Taint, warp_size>& offered);
  void start_load(const Warp& warp, const Instruction& load, LaneMask lanes);
  void branch_on_garbage(const Warp& warp, const Instruction& at, LaneMask lanes);
  void forbid(const Warp& warp, const Instruction& at, Slot slot, LaneMask lanes, const char* use);
  void add_finding(const Warp& warp, const Instruction& at, Taint taint, const char* use);

  FaultSink& sink_;
  Findings findings_;
  Origins origins_;
  std::unordered_map<const Region*, Definedness> memory_;
  std::vector<const Region*> shared_arrays_;  ///< Whose maps end with the launch.
  std::array<std::unique_ptr<WarpTaint>, device::resident_warps> warps_;
  std::unique_ptr<Warp> scratch_;
  std::unordered_map<const Instruction*, std::optional<Detour>> detours_;
};

}  // namespace sim
