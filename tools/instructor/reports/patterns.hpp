/// @file
/// What a class has in common: faults, and files.
#pragma once

#include "reports/standing.hpp"

namespace course::tool {

using Students = std::vector<const Standing*>;

struct CommonFault {
  std::string task;
  std::string what;  ///< The checker's kind of fault, or else what failed.
  std::string example;
  Students students;
};

/// Each student's first fault in each task, the commonest first.
std::vector<CommonFault> common_faults(const std::vector<Standing>& standings);

/// Whether the two are one student, or in one group, and so may have the same files.
bool are_partners(const Identity& one, const Identity& other);

struct SameFiles {
  Students students;
  bool is_the_solution;
  Strings files;
};

/// Started files that are the same but for comments and spacing. Those who share most come first.
std::vector<SameFiles> same_files(const ClassFacts& facts, const std::vector<Standing>& standings);

}  // namespace course::tool
