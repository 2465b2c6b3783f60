/// @file
/// Ending a program from outside: when a kernel waits for ever, and on Ctrl-C.
#pragma once

#include <string>

namespace driver {

/// Ends the program, with a message and exit code 1, if it is still alive after its time. The GPU's
/// own driver then stops the program's kernels, which no CUDA call can do.
class Deadline {
 public:
  /// Allows `seconds`; 0 is for ever.
  explicit Deadline(unsigned seconds);
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;
  ~Deadline();
};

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

  /// Sets the line that follows an interruption or an error, such as where the results so far are.
  void set_last_words(const std::string& text) const;
};

/// Prints the last words on standard error, if there are any.
void print_last_words();

}  // namespace driver
