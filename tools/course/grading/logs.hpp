/// @file
/// Reads the JSON lines that the test harness and the simulator append to their logs.
/// A line that a crash cut short is skipped.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "system/text.hpp"

namespace course::tool {

struct HarnessLog {
  std::string last_test;  ///< The last one that started.
  Strings failures;
  Strings notes;
  bool finished = false;
  int ran = 0;
  int failed = 0;
};

struct Fault {
  std::string kind;
  std::string text;
};

struct SimulatorLog {
  std::vector<Fault> faults;
  std::map<std::string, std::uint64_t> counts;
};

HarnessLog parse_harness_log(const std::string& text);
SimulatorLog parse_simulator_log(const std::string& text);

}  // namespace course::tool
