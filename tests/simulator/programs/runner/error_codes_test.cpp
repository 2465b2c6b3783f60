// The runtime's answers, against those that a GPU gave with the same major version of CUDA.
// ../README.md says how to record them.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "simulated.hpp"
#include "system/files.hpp"

namespace programs {
namespace {

using course::tool::split_lines;

/// What a GPU printed with CUDA 13, but for the numbered lines that this toolkit's file replaces.
Strings recording() {
  const auto lines_of = [](const std::string& name) {
    return split_lines(course::tool::read_file(SOURCES "/error_codes/" + name));
  };
  Strings lines = lines_of("cuda13.txt");
  if (TOOLKIT_MAJOR == 13) return lines;
  for (const std::string& line : lines_of(fmt::format("cuda{}_differences.txt", TOOLKIT_MAJOR))) {
    lines.at(std::stoul(line) - 1) = line.substr(line.find(' ') + 1);
  }
  return lines;
}

/// The lines under each `[group]`. What comes before the first names the card.
std::map<std::string, Strings> answers_by_group(const Strings& lines) {
  std::map<std::string, Strings> answers;
  std::string group;
  for (const std::string& line : lines) {
    if (line.starts_with('[')) {
      group = line;
    } else if (!group.empty()) {
      answers[group].push_back(line);
    }
  }
  return answers;
}

TEST(ErrorCodes, AreThoseOfAGpu) {
  if (TOOLKIT_MAJOR > 13) GTEST_SKIP() << "no GPU's answers are recorded for this toolkit";
  const auto recorded = answers_by_group(recording());
  auto simulated = answers_by_group(split_lines(run_simulated("error_codes", {}).output));

  EXPECT_EQ(simulated.size(), recorded.size());
  for (const auto& [group, expected] : recorded) {
    const Strings& found = simulated[group];
    EXPECT_EQ(found.size(), expected.size()) << group;
    for (std::size_t i = 0; i < std::min(found.size(), expected.size()); ++i) {
      EXPECT_TRUE(found[i] == expected[i])
          << group << "\n      GPU: " << expected[i] << "\nsimulator: " << found[i];
    }
  }
}

}  // namespace
}  // namespace programs
