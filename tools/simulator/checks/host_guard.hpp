/// @file
/// Catches the host touching pinned or managed memory that the device may still be using, or
/// reading garbage that a kernel left there.
#pragma once

#include <atomic>

#include "checks/checks.hpp"

namespace sim {

/// Protects such a buffer's pages, and judges the faults by their exact bytes. A page with nothing
/// at stake is opened. On any other, an innocent access is let through by one single step.
class HostGuard : public Observer {
 public:
  HostGuard(Checks& checks, FaultSink& sink) : checks_(checks), sink_(sink) {}

  /// The device is about to use the region: opens it until `arm`.
  void lift(const Region& region);
  void on_access(const Access& access) override;
  void on_free(const Region& region) override;

  /// Protects whatever has to be, now that the host is about to run again.
  void arm();

  /// Safe to ask from any thread.
  [[nodiscard]] bool is_idle() const { return is_idle_; }

  /// Judges an access that faulted, and opens its page. Returns true if the page must be closed
  /// again after this one instruction. `may_be_write` is for a system that does not tell.
  bool on_fault(const Region& region, Address address, bool is_write, bool may_be_write,
                const HostStack& at, bool is_atomic);
  void close_page(const Region& region, Address address);

  /// The same for a system call's buffer, on which a protected page would only make the call fail.
  void on_system_call(const Region& region, Address address, std::uint64_t size, bool is_write);

  /// Returns true if the host's access was a fault, which has been reported.
  bool judge(const Region& region, const Span& span, bool is_write, const HostStack& at);

 private:
  void open(const Region& region, const Span& span);

  Checks& checks_;
  FaultSink& sink_;
  std::map<const Region*, int> protections_;
  std::vector<const Region*> lifted_;
  Time armed_for_ = 0;
  unsigned free_steps_ = 0;
  std::uint64_t spare_steps_ = 100'000;  ///< A step takes microseconds, so they are rationed.
  std::atomic<bool> is_idle_ = true;
};

}  // namespace sim
