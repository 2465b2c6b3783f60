/// @file
/// Where the compiler and the tests run on a set of answers.
#pragma once

#include "system/files.hpp"
#include "system/process.hpp"

namespace course::tool {

enum class Work { compiler, test, gpu };

/// This one confines nothing: it is for a student's own code on their own machine.
class Sandbox {
 public:
  virtual ~Sandbox() = default;

  /// As `run_captured`. The command needs to write only in `writable`.
  virtual Outcome run(const Command& command, Work /*work*/, const fs::path& /*writable*/) const {
    return run_captured(command);
  }
};

}  // namespace course::tool
