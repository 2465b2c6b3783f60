/// @file
/// How the labs' programs end.
#pragma once

namespace course {

/// What a program returns from `main`.
enum ExitCode : int {
  exit_success = 0,    ///< All is well.
  exit_wrong = 1,      ///< The code under test is wrong or unfinished.
  exit_bad_input = 2,  ///< Bad usage or input, a size that does not fit in memory included.
  exit_missing = 3,    ///< The machine lacks something, such as a GPU or its driver.
};

/// Prints the exception being handled on standard error, after the name `program`, and returns the
/// exit code that it stands for. Call it only inside a `catch` block.
ExitCode report_exception(const char* program) noexcept;

}  // namespace course
