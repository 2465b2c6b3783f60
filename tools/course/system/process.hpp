/// @file
/// Runs other programs, which may crash, hang or print without end.
#pragma once

#include <cstddef>
#include <string>

#include "system/text.hpp"

namespace course::tool {

/// Outer limits on a child and all that it starts, together; 0 is no limit.
struct Limits {
  double wall_seconds = 0;
  double cpu_seconds = 0;
  double idle_seconds = 0;       ///< For how long it may sleep, in all.
  std::size_t memory_bytes = 0;  ///< The kernel refuses any one process more than this.
  std::size_t output_bytes = 0;
  std::size_t file_bytes = 0;  ///< For any one file, and for all in the command's `folder`.
  std::size_t threads = 0;     ///< Each process has at least one.

  bool operator==(const Limits&) const = default;
};

enum class Exceeded { nothing, wall_time, cpu_time, idle_time, memory, output, files, threads };

struct Command {
  Strings arguments;
  Strings environment = {};  ///< `NAME=value` sets a variable, and a bare `NAME` removes it.
  std::string folder = {};   ///< Where it runs; empty for the caller's folder.
  Limits limits = {};        ///< For `run_captured` only.
};

struct Outcome {
  int exit_code = 0;
  int signal = 0;  ///< The signal that ended it, or 0.
  Exceeded exceeded = Exceeded::nothing;
  std::string output;
  std::string errors;
  double cpu_seconds = 0;  ///< Measured only under a limit.

  bool succeeded() const { return exit_code == 0 && signal == 0 && exceeded == Exceeded::nothing; }
};

/// Runs `command` with no input, in a process group of its own that does not outlive the call.
Outcome run_captured(const Command& command);

/// Runs `command` on the tool's own input and output. With a descriptor for its `output`, it shares
/// only the tool's standard error.
Outcome run_attached(const Command& command, int output = -1);

}  // namespace course::tool
