// The simulator's counts by kernel and by line, on code from nvcc.
#include "patterns.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <map>
#include <sstream>
#include <vector>

#include "harness/simulator.hpp"

namespace {

using harness::Meter;
using Figures = std::map<std::string, double>;

Figures by_name(const CourseSimCounts& counts) {
#define NAME_AND_VALUE(name) {#name, static_cast<double>(counts.name)},
  return {COURSE_SIM_COUNTS(NAME_AND_VALUE)};
#undef NAME_AND_VALUE
}

/// For each kernel, what record.sh recorded: after the card's line and the heading, one a row.
std::map<std::string, Figures> read_recording() {
  std::ifstream file(FOLDER "/recorded.txt");
  std::string heading;
  std::getline(std::getline(file, heading), heading);
  std::istringstream words(heading);
  const std::vector<std::string> columns{std::istream_iterator<std::string>(words), {}};

  std::map<std::string, Figures> recording;
  for (std::string kernel; file >> kernel;) {
    for (std::size_t i = 1; i < columns.size(); ++i) file >> recording[kernel][columns[i]];
  }
  return recording;
}

/// The number of the first line of patterns.cu that holds `text`, or 0.
unsigned line_with(const std::string& text) {
  std::ifstream file(FOLDER "/patterns.cu");
  unsigned number = 1;
  for (std::string line; std::getline(file, line); ++number) {
    if (line.find(text) != std::string::npos) return number;
  }
  return 0;
}

// This is what record.sh profiles.
TEST(Patterns, Run) { EXPECT_NO_THROW(launch_patterns()); }

class Counted : public testing::Test {
  void SetUp() override {
    if (!harness::on_simulator()) GTEST_SKIP() << "Only the simulator counts.";
  }
};

TEST_F(Counted, EachKernelIsWithinFivePercentOfNsightCompute) {
  const std::map<std::string, Figures> recording = read_recording();
  std::map<std::string, Meter> meters;
  for (const auto& row : recording) meters.emplace(row.first, Meter::of_kernel(row.first));
  const Meter everything;
  launch_patterns();
  ASSERT_EQ(everything.read().launches, recording.size()) << "record the figures anew";

  for (const auto& [kernel, recorded] : recording) {
    const Figures counted = by_name(meters.at(kernel).read());
    EXPECT_EQ(counted.at("launches"), 1) << kernel;
    for (const auto& [name, figure] : recorded) {
      EXPECT_NEAR(counted.at(name), figure, 0.05 * figure) << name << " of " << kernel;
    }
  }
}

TEST_F(Counted, ALineHasItsOwnWorkAndThatOfWhatIsInlinedThere) {
  const Meter column = Meter::of_line("patterns.cu", line_with("= tile[threadIdx.x][row]"));
  const Meter padded = Meter::of_line("counts/patterns.cu", line_with("transpose_through_tile<1>"));
  launch_patterns();
  // Two kernels, of four blocks, read 32 columns. In one of them all the lanes share a bank.
  EXPECT_EQ(column.read().shared_loads, 2U * 4 * 32);
  EXPECT_EQ(column.read().load_bank_conflicts, 4U * 32 * 31);
  EXPECT_EQ(column.read().shared_stores, 0U);
  EXPECT_EQ(padded.read().shared_loads, 4U * 32);
  EXPECT_EQ(padded.read().load_bank_conflicts, 0U);
}

TEST_F(Counted, AFileIsNamedByWholePartsOfItsPath) {
  const Meter everything;
  const Meter file = Meter::of_line("patterns.cu");
  const Meter other_file = Meter::of_line("terns.cu");
  launch_patterns();
  EXPECT_GT(file.read().load_sectors, 0U);
  EXPECT_EQ(file.read().load_sectors, everything.read().load_sectors);
  EXPECT_EQ(other_file.read().warp_instructions, 0U);
}

}  // namespace
