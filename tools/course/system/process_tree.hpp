/// @file
/// What a process and all its descendants use, from /proc.
#pragma once

#include <sys/types.h>

#include <cstddef>

namespace course::tool {

struct Usage {
  bool is_asleep = true;   ///< Whether all of them are.
  double cpu_seconds = 0;  ///< With that of the children which have ended.
  std::size_t memory_bytes = 0;
  std::size_t threads = 0;
};

Usage usage_of_tree(pid_t root);

}  // namespace course::tool
