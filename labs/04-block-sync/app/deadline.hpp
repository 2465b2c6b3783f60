/// @file
/// The last line of defence against a kernel that waits for ever on a real GPU.
#pragma once

namespace block_sync {

/// Ends the program, with a message and exit code 1, if it is still alive after its time. The
/// driver then stops the program's kernels, which no CUDA call can do.
class Deadline {
 public:
  /// Allows `seconds`; 0 is for ever.
  explicit Deadline(unsigned seconds);
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;
  ~Deadline();
};

}  // namespace block_sync
