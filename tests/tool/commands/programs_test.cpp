#include "tool_fixture.hpp"

namespace course::tool {
namespace {

using Programs = ToolTest;

TEST_F(Programs, RunWorksInTheCallersFolderAndPassesOnTheExitCode) {
  const Outcome drawn = course({"run", "JULIA", "--solution", "--on", "sim", "--", "--width", "40",
                                "--height", "30", "--output", "my picture.png"});
  EXPECT_TRUE(drawn.succeeded()) << drawn.errors;
  EXPECT_THAT(drawn.errors, HasSubstr("Running the solution"));
  EXPECT_TRUE(fs::exists(here / "my picture.png"));
  EXPECT_EQ(course({"run", "2", "--solution", "--", "--width", "0"}).exit_code, exit_usage);
}

TEST_F(Programs, BenchOnTheSimulatorCountsAndTimesNothing) {
  const Outcome outcome =
      course({"bench", "julia", "--solution", "--on", "sim", "--json", "bench.json"});
  ASSERT_TRUE(outcome.succeeded()) << outcome.errors;
  const auto bench = nlohmann::json::parse(read_file(here / "bench.json"));
  EXPECT_EQ(bench["device"], "CUDA Labs simulator");
  for (const auto& row : bench["rows"]) {
    EXPECT_TRUE(row["ms"].is_null());
    if (row["role"] == "version" || row["role"] == "baseline") {
      EXPECT_GT(row["counts"]["warp_instructions"], 0);
    }
  }
  const std::string label =
      "recorded on " + bench["rows"][0]["recorded"]["device"].get<std::string>();
  EXPECT_THAT(outcome.output, HasSubstr(label));
  EXPECT_THAT(read_file(here / "julia-bench.svg"), HasSubstr(label));
}

TEST_F(Programs, DoctorRunsAKernel) {
  const Outcome outcome = course({"doctor"});
  EXPECT_TRUE(outcome.succeeded()) << outcome.output << outcome.errors;
  EXPECT_THAT(outcome.output, HasSubstr("a kernel ran on CUDA Labs simulator"));
}

}  // namespace
}  // namespace course::tool
