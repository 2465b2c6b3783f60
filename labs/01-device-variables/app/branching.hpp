/// @file
/// An experiment: does it matter how a block decides what to write, and where?
#pragma once

#include <string>
#include <vector>

namespace device_variables {

/// What one form of the kernel left in its four ints.
struct BranchingResult {
  std::string form;         ///< How it branched, and how it chose the place.
  std::vector<int> values;  ///< What was written.
};

/// Runs four blocks of one thread through each form of the kernel in branching.cu.
std::vector<BranchingResult> run_branching_forms();

}  // namespace device_variables
