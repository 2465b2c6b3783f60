/// @file
/// Telling the user how far a long job has got.
#pragma once

#include <course/cpu_timer.hpp>

#include <string>

namespace course {

/// Shows the share done and the time left, on standard error. A job that takes under a second shows
/// nothing. A terminal gets one line that is rewritten, and a log gets a line every few seconds.
class Progress {
 public:
  /// Starts the clock for the job called `name`.
  explicit Progress(std::string name);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  /// Clears the terminal's line.
  ~Progress();

  /// Says that `share` of the job, from 0 to 1, is done.
  void update(double share);

 private:
  std::string name_;
  CpuTimer timer_;
  bool is_terminal_;
  bool has_shown_ = false;
  double next_ms_ = 1000;
};

/// Returns `seconds` as a person would say it, such as "40 s", "12 min" or "3 days".
std::string rough_duration(double seconds);

}  // namespace course
