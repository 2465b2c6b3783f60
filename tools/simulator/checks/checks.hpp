/// @file
/// Every check, in one place.
#pragma once

#include "checks/address_check.hpp"
#include "checks/meeting_check.hpp"
#include "checks/races/race_check.hpp"
#include "checks/uninitialized/uninitialized_check.hpp"

namespace sim {

struct Checks {
  explicit Checks(FaultSink& sink)
      : addresses(sink), meetings(sink), races(log, sink), uninitialized(sink) {}

  WorkLog log;
  AddressCheck addresses;
  MeetingCheck meetings;
  RaceCheck races;
  UninitializedCheck uninitialized;

  /// They report in this order, which puts causes before their effects.
  std::vector<Observer*> observers() { return {&addresses, &meetings, &races, &uninitialized}; }
};

}  // namespace sim
