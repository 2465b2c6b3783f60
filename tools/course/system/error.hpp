/// @file
/// The tool's exit codes, and the error that carries one up to `main`.
#pragma once

#include <stdexcept>
#include <string>

namespace course::tool {

inline constexpr int exit_success = 0;
inline constexpr int exit_wrong = 1;    ///< The code under test is wrong or unfinished.
inline constexpr int exit_usage = 2;    ///< Bad usage or input.
inline constexpr int exit_missing = 3;  ///< Something is missing from the machine.

/// Ends the command. The message names the cause and, where there is one, the next step.
class Error : public std::runtime_error {
 public:
  Error(int exit_code, const std::string& message)
      : std::runtime_error(message), exit_code_(exit_code) {}

  int exit_code() const { return exit_code_; }

 private:
  int exit_code_;
};

}  // namespace course::tool
