/// @file
/// Ending on Ctrl-C at once, but never in the middle of saving a frame.
#pragma once

#include <string>

namespace gray_scott {

/// From now on SIGINT, SIGTERM and SIGHUP print the last words before they end the program, and a
/// limit on the size of files fails a write, as a full disk does.
void watch_for_interruptions();

/// While it lives, an interruption has to wait.
class Uninterrupted {
 public:
  /// Does not return if the program is already ending.
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  /// Ends the program if an interruption has been waiting.
  ~Uninterrupted();

  /// Sets what an interruption prints, on standard error.
  void set_last_words(const std::string& text) const;
};

}  // namespace gray_scott
