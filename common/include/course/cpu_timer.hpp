/// @file
/// A stopwatch for host code.
#pragma once

namespace course {

/// Measures wall-clock time on the host. A launch returns before its kernel has run, so this is
/// the wrong tool for device work: see EventTimer.
class CpuTimer {
 public:
  /// Starts timing.
  CpuTimer();

  /// Returns the milliseconds since construction.
  double elapsed_ms() const;

 private:
  double start_ms_;  // Not a time_point: <chrono> would slow down every file that includes this.
};

}  // namespace course
