/// @file
/// The temporary folder of one run of `grade`.
#pragma once

#include "system/file_lock.hpp"
#include "system/files.hpp"

namespace course::tool {

/// Others may pass through it, but not list it. Making one removes those that killed runs left.
class Scratch {
 public:
  Scratch();

  const fs::path& path() const { return folder_.path(); }

 private:
  TemporaryFolder folder_;
  FileLock in_use_;
};

}  // namespace course::tool
