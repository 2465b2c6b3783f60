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

TEST_F(Programs, BenchOnTheSimulatorEstimatesAndMeasuresNothing) {
  const Outcome outcome =
      course({"bench", "julia", "--solution", "--profile", "--json", "bench.json"});
  ASSERT_TRUE(outcome.succeeded()) << outcome.errors;
  EXPECT_THAT(outcome.errors, Not(HasSubstr("out of date")));
  EXPECT_THAT(outcome.output, HasSubstr("render_kernel"));
  const auto bench = nlohmann::json::parse(read_file(here / "bench.json"));
  EXPECT_EQ(bench["device"], "CUDA Labs simulator");
  for (const auto& row : bench["rows"]) {
    EXPECT_TRUE(row["ms"].is_null());
    EXPECT_TRUE(row["previous_best_ms"].is_null());
    const bool is_run = row["role"] == "version" || row["role"] == "baseline";
    for (const char* field : {"estimated_ms", "solution_estimated_ms", "bound"}) {
      EXPECT_EQ(row[field].is_null(), !is_run) << field << " of " << row["name"];
    }
    if (is_run) {
      EXPECT_GT(row["counts"]["warp_instructions"], 0);
    }
  }
  const auto has_labels =
      AllOf(HasSubstr("model of the " + bench["card"].get<std::string>()),
            HasSubstr("recorded on " + bench["rows"][0]["recorded"]["device"].get<std::string>()));
  EXPECT_THAT(outcome.output, has_labels);
  EXPECT_THAT(read_file(here / "julia-bench.svg"), has_labels);
}

TEST_F(Programs, ACardThatLacksAConstantIsBadInput) {
  write_file(here / "card.json", replace_all(read_file(root / "tools/simulator/cards/H100.json"),
                                             "clock_ghz", "clock"));
  for (Strings arguments : {Strings{"bench", "julia"}, Strings{"profile", "julia", "colour"}}) {
    append(arguments, {"--solution", "--card", "card.json"});
    const Outcome outcome = course(arguments);
    EXPECT_EQ(outcome.exit_code, exit_usage) << arguments.front();
    EXPECT_THAT(outcome.errors,
                AllOf(HasSubstr("--card: card.json is not a card"), HasSubstr("clock_ghz")));
  }
}

TEST_F(Programs, DoctorRunsAKernel) {
  const Outcome outcome = course({"doctor"});
  EXPECT_TRUE(outcome.succeeded()) << outcome.output << outcome.errors;
  EXPECT_THAT(outcome.output, HasSubstr("a kernel ran on CUDA Labs simulator"));
}

}  // namespace
}  // namespace course::tool
