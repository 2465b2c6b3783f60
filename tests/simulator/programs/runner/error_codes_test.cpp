// The runtime's answers, against those that a GPU gave with the same major version of CUDA.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <sstream>

#include "simulated.hpp"

namespace programs {
namespace {

/// The lines under each `[group]`. What comes before the first names the card.
std::map<std::string, Strings> answers_by_group(std::istream& text) {
  std::map<std::string, Strings> answers;
  std::string group;
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with('[')) {
      group = line;
    } else if (!group.empty()) {
      answers[group].push_back(line);
    }
  }
  return answers;
}

TEST(ErrorCodes, AreThoseOfAGpu) {
  const std::string path = fmt::format("{}/error_codes/cuda{}.txt", SOURCES, TOOLKIT_MAJOR);
  std::ifstream recording(path);
  ASSERT_TRUE(recording) << "Record " << path << " on a GPU; see README.md.";
  std::istringstream output(run_simulated("error_codes", {}).output);
  const auto recorded = answers_by_group(recording);
  auto simulated = answers_by_group(output);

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
