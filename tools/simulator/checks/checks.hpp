/// @file
/// Every check, in one place.
#pragma once

#include "checks/address_check.hpp"
#include "checks/meeting_check.hpp"
#include "checks/races/race_check.hpp"
#include "checks/uninitialized/uninitialized_check.hpp"

namespace sim {

struct Checks {
  /// Checks that are off hear of nothing, and so keep no memory. Only the log is still kept.
  explicit Checks(FaultSink& sink, bool on = true);
  ~Checks();

  const bool are_on;
  WorkLog log;
  AddressCheck addresses;
  MeetingCheck meetings;
  RaceCheck races;
  UninitializedCheck uninitialized;

  /// They report in this order, which puts causes before their effects.
  std::vector<Observer*> observers();

  /// The log's current work is a copy or a memset, and touches `span`.
  void on_transfer(const Region& region, const Span& span, bool writes);
};

/// Warns of buffers that were never freed, once for each line that allocated any.
void report_leaks(GlobalMemory& memory, FaultSink& sink);

}  // namespace sim
