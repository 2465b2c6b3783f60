/// @file
/// Runs launches that are too large for the checks, for a test that needs only their results.
#pragma once

#include "execution/scheduler.hpp"

namespace sim {

/// Nothing observes these launches, and they report no fault. One that is stopped leaves a doubt.
class UncheckedRun {
 public:
  /// The device holds this many multiprocessors, so that hundreds of blocks can wait at once.
  static constexpr unsigned multiprocessors = 72;

  /// A grid of at least `long_grid` blocks runs only its first two blocks and its last two.
  explicit UncheckedRun(std::uint64_t long_grid) : long_grid_(long_grid) {}

  /// Runs `launch`. Its `straggler` is held for only a short time.
  void run(Launch& launch, Straggler straggler);

  /// Whether every launch came to its end.
  [[nodiscard]] bool has_finished() const { return has_finished_; }

 private:
  std::uint64_t long_grid_;
  bool has_finished_ = true;
};

}  // namespace sim
