/// @file
/// Finds a value and its flag that are both sent by atomics, with no fence between them.
#pragma once

#include <map>
#include <set>

#include "checks/races/race_report.hpp"

namespace sim {

/// Atomics never race, and a program may well read one whenever it likes, as with a best result so
/// far. So the mistake is a read that every time follows the word's writes by way of a flag, and
/// that only a fence is missing for. A second HappensBefore, in which each atomic is a fence,
/// tells.
class UnfencedAtomics {
 public:
  explicit UnfencedAtomics(WorkLog& log) : if_fenced(log, true) {}

  /// Whether the kernel has any read that may be such a value's. Only then does it hear of more.
  bool start_launch(const Launch& launch);

  /// Two atomics on one word in this launch, which nothing orders.
  void consider(const Race& race, const Access& access, unsigned lane, Use earlier_use);

  /// The reads that proved to be the mistake, each with the word that it first read.
  std::vector<std::pair<Address, Fault>> end_launch();

  HappensBefore if_fenced;

 private:
  std::set<const Instruction*> value_reads_;  ///< That may still be one.
  std::map<const Instruction*, std::pair<Address, Fault>> suspects_;
};

}  // namespace sim
