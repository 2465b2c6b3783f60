/// @file
/// Hands the class's task files to SIM, which finds the same code under other names and comments.
#pragma once

#include "reports/standing.hpp"

namespace course::tool {

/// Task files that the class's are compared with, but which are not graded.
struct EarlierWork {
  std::string name;
  Files tasks;
};

struct SimilarityResult {
  std::string page = {};  ///< Empty if there is a problem.
  std::size_t pairs = 0;
  std::string problem = "It was not run.";
};

/// What the starters have is left out of the comparison. The solution counts as earlier work.
SimilarityResult compare_work(const ClassFacts& facts, const std::vector<Standing>& standings,
                              std::vector<EarlierWork> earlier);

}  // namespace course::tool
