/// @file
/// What one run of an experiment gave, and how that travels from a child process.
#pragma once

#include "app/trace.hpp"

#include <string>
#include <vector>

namespace block_sync {

/// What one run gave.
struct Outcome {
  std::string text;                           ///< The result, in one line.
  bool is_right = false;                      ///< Whether the CPU agrees.
  std::vector<std::vector<Stamps>> blocks{};  ///< The traced rounds of each block, if any.
};

/// Returns `outcome` as text: its line, 1 or 0 for `is_right`, and a line of times for each block.
std::string to_record(const Outcome& outcome);

/// Undoes to_record().
/// @throws std::runtime_error if `record` is no such text.
Outcome from_record(const std::string& record);

}  // namespace block_sync
