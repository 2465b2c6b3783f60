/// @file
/// Running this program again, so that a fault there is not a fault here.
#pragma once

#include <string>
#include <vector>

namespace driver {

/// What a child process printed.
struct ChildOutput {
  std::string output;  ///< On standard output.
  std::string errors;  ///< On standard error.
};

/// Runs this program with `arguments`, and waits for it, however it ends.
/// @throws std::system_error if it cannot be started.
ChildOutput run_child(std::vector<std::string> arguments);

/// Returns the two accesses of the first race in a child's `errors`, if the checker reported one.
std::vector<std::string> first_race(const std::string& errors);

}  // namespace driver
