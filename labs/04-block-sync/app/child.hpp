/// @file
/// Running this program again, so that a fault there is not a fault here.
#pragma once

#include <string>
#include <vector>

namespace block_sync {

/// What a child process printed.
struct ChildOutput {
  std::string output;  ///< On standard output.
  std::string errors;  ///< On standard error.
};

/// Runs this program with `arguments`, and waits for it, however it ends.
/// @throws std::system_error if it cannot be started.
ChildOutput run_child(std::vector<std::string> arguments);

}  // namespace block_sync
