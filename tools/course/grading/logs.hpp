/// @file
/// Reads the JSON lines that the test harness and the simulator append to their logs.
/// A line that a crash cut short is skipped.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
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
  std::string proof;  ///< The tool's own word, which the harness gives back if no test failed.
};

struct Fault {
  std::string kind;
  std::string text;
};

/// By the names in course_simulator.h.
using Counts = std::map<std::string, std::uint64_t>;

struct SourceLine {
  std::string file;
  unsigned line = 0;

  bool operator<(const SourceLine& other) const {
    return std::tie(file, line) < std::tie(other.file, other.line);
  }
};

struct LineCounts {
  std::vector<SourceLine> chain;  ///< The line, then the calls that it was inlined into.
  Counts counts;
};

struct KernelCounts {
  std::string name;
  std::uint64_t launches = 0;
  std::vector<LineCounts> lines;
};

struct SimulatorLog {
  std::vector<Fault> faults;
  Strings warnings;
  Counts counts;  ///< Empty unless the program reached its end, as are `kernels`.
  std::vector<KernelCounts> kernels;
};

HarnessLog parse_harness_log(const std::string& text);
SimulatorLog parse_simulator_log(const std::string& text);

}  // namespace course::tool
