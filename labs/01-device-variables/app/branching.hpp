/// @file
/// An experiment: does it matter how a block decides what to write, and where?
#pragma once

#include <string>
#include <vector>

namespace device_variables {

/// How one form of the kernel branched and chose its place, and what it left in its four ints.
using BranchingResult = std::pair<std::string, std::vector<int>>;

/// Runs four blocks of one thread through each form of the kernel in branching.cu.
std::vector<BranchingResult> run_branching_forms();

}  // namespace device_variables
