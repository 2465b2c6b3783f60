/// @file
/// Measures a running process, with all that it has started, against its limits.
#pragma once

#include <sys/types.h>

#include <cstddef>

#include "system/process.hpp"

namespace course::tool {

struct Usage {
  bool is_asleep = true;   ///< Whether all of them are.
  double cpu_seconds = 0;  ///< With that of the children which have ended.
  std::size_t memory_bytes = 0;
  std::size_t threads = 0;
};

Usage usage_of_tree(pid_t root);

class Watchdog {
 public:
  Watchdog(pid_t process, const Command& command);

  /// Measures again if that is due, and returns the limit that the process is over, if any.
  Exceeded check(std::size_t output_bytes);

  double cpu_seconds() const { return cpu_seconds_; }

 private:
  pid_t process_;
  Limits limits_;
  std::string folder_;
  double started_at_;
  double checked_at_ = 0;
  double idle_seconds_ = 0;
  double cpu_seconds_ = 0;
};

}  // namespace course::tool
