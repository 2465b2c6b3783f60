/// @file
/// Explains the accesses that execution refused: out of bounds, misaligned, freed or wild.
#pragma once

#include "checks/findings.hpp"
#include "execution/observer.hpp"

namespace sim {

/// Tells each kind of fault once for each line, with a count, when the launch ends.
class AddressCheck : public Observer {
 public:
  explicit AddressCheck(FaultSink& sink) : sink_(sink) {}

  void on_access(const Access& access) override;
  void on_launch_end(const Launch& launch) override;

 private:
  FaultSink& sink_;
  Findings findings_;
};

}  // namespace sim
