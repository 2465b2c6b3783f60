/// @file
/// Keeps two course commands from building in one folder at once.
#pragma once

#include <string>

#include "system/descriptor.hpp"

namespace course::tool {

/// Waits for an exclusive flock(2) on a file, which it creates, and holds it until destroyed.
class FileLock {
 public:
  explicit FileLock(const std::string& path);

 private:
  Descriptor file_;
};

}  // namespace course::tool
