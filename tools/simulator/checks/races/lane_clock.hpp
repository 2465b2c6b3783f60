/// @file
/// When the lanes of one warp last met.
#pragma once

#include "checks/races/work_log.hpp"

namespace sim {

class LaneClock {
 public:
  /// What `other` did before this time is over, as `lane` sees it.
  [[nodiscard]] Time last_met(unsigned lane, unsigned other) const {
    return has_groups() ? std::max(everyone_, groups_[lane][other]) : everyone_;
  }

  [[nodiscard]] Time everyone() const { return everyone_; }

  /// Whether part of the warp has met since all of it did.
  [[nodiscard]] bool has_groups() const { return latest_group_ > everyone_; }

  void meet_all(Time now) { everyone_ = now; }

  void meet(LaneMask lanes, Time now) {
    groups_.resize(warp_size);
    Row known{};
    for_each_lane(lanes, [&](unsigned lane) {
      for (unsigned other = 0; other < warp_size; ++other) {
        known[other] = std::max(known[other], groups_[lane][other]);
      }
      known[lane] = now;
    });
    for_each_lane(lanes, [&](unsigned lane) { groups_[lane] = known; });
    latest_group_ = now;
  }

 private:
  using Row = std::array<Time, warp_size>;

  Time everyone_ = 0;
  Time latest_group_ = 0;
  std::vector<Row> groups_;
};

}  // namespace sim
