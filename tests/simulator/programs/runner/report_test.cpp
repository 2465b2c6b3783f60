// What a person sees when a whole program goes wrong on the simulator.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "simulated.hpp"

namespace programs {
namespace {

using testing::HasSubstr;

/// The start of a report about the line that ends with the comment `// mark`.
std::string at(const std::string& mark) {
  return fmt::format("reports.cu:{}: ", line_marked("reports.cu", mark));
}

Outcome expect_fault(const std::string& mistake, const std::string& kind,
                     const Strings& settings = {}) {
  Outcome outcome = run_simulated("reports", {mistake}, settings);
  EXPECT_EQ(outcome.exit_code, kind == "unsupported" ? 3 : 1);
  EXPECT_THAT(outcome.errors, HasSubstr(at(mistake) + "error: [" + kind + "]"));
  return outcome;
}

TEST(Report, AnOverrunNamesBothLinesAndSticks) {
  const Outcome outcome = expect_fault("overrun", "out-of-bounds");
  EXPECT_THAT(outcome.errors, HasSubstr(at("allocation") + "note: the buffer was allocated here"));
  EXPECT_THAT(outcome.errors, HasSubstr("|   values[threadIdx.x] = 1;"));
  EXPECT_THAT(outcome.output, HasSubstr("cudaErrorIllegalAddress cudaErrorIllegalAddress"));
}

TEST(Report, AnAssertionIsQuoted) {
  EXPECT_THAT(expect_fault("assertion", "assert").errors, HasSubstr("value > 0"));
}

TEST(Report, AnUncheckedLaunchGivesItsReason) {
  EXPECT_THAT(expect_fault("unchecked", "bad-launch").errors, HasSubstr("blockDim.x = 2000"));
}

TEST(Report, AFaultInTheDestructorOfAStatic) { expect_fault("late", "bad-launch"); }

TEST(Report, AHugeAllocationGivesItsReason) {
  EXPECT_THAT(expect_fault("huge", "bad-api-call").errors, HasSubstr("cudaMalloc"));
}

TEST(Report, AFloodOfPrintingIsCutShort) {
  const Outcome outcome = expect_fault("flood", "timeout");
  EXPECT_THAT(outcome.errors, HasSubstr("print"));
  EXPECT_LT(outcome.output.size(), 20'000'000U);
}

TEST(Report, HostCodeThatCrashes) { expect_fault("null", "crash"); }

TEST(Report, HostCodeThatNeverEnds) {
  expect_fault("host-loop", "timeout", {"COURSE_SIM_HOST_SECONDS=1"});
}

TEST(Report, AnUnknownCallIsNotTheProgramsFault) {
  EXPECT_THAT(expect_fault("graph", "unsupported").errors,
              HasSubstr("inspect a graph (it calls cudaGraphDebugDotPrint)"));
}

TEST(Report, WithoutAFaultTheExitCodePassesThrough) {
  const Outcome outcome = run_simulated("reports", {"nothing"});
  EXPECT_EQ(outcome.errors, "");
  EXPECT_EQ(outcome.output, "cudaSuccess cudaSuccess 1\n");
  EXPECT_EQ(outcome.exit_code, 7);
}

TEST(Report, ABadSettingIsNamed) {
  const Outcome outcome = run_simulated("reports", {"nothing"}, {"COURSE_SIM_ORDER=sideways"});
  EXPECT_THAT(outcome.errors, HasSubstr("COURSE_SIM_ORDER is 'sideways'"));
  EXPECT_EQ(outcome.exit_code, 2);
}

}  // namespace
}  // namespace programs
