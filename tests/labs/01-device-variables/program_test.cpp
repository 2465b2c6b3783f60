// Runs the lab's program, built from the solutions, as a user would.

#include "common/program_fixture.hpp"

namespace device_variables {
namespace {

using Program = course::test::ProgramTest;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

TEST_F(Program, ShowsThatEveryBranchingFormAgrees) {
  ASSERT_EQ(run(""), 0) << err;
  for (const std::string branch : {"if", "switch"}) {
    for (const char* place : {"the block's index", "a literal", "a __constant__ table"}) {
      EXPECT_THAT(out, ContainsRegex("  " + branch + ", through " + place + " +1 2 3 4\n"));
    }
  }
  EXPECT_THAT(out, Not(HasSubstr("wrong")));
  EXPECT_EQ(err, "");
}

TEST_F(Program, ShowsThatMemsetSetsBytes) {
  expect_prints("", "16843009 16843009 16843009 16843009");
  EXPECT_THAT(out, ContainsRegex("fill with 1 +1 1 1 1"));
  expect_prints("--memset -1", "-1 -1 -1 -1");
  expect_prints("--memset 258", "0x02020202");
}

TEST_F(Program, GoesOnPastTasksThatAreNotStarted) {
  EXPECT_EQ(run("", "COURSE_NOT_STARTED=symbols,pointer"), 1);
  EXPECT_THAT(out, HasSubstr("Task symbols: not started"));
  EXPECT_THAT(out, HasSubstr("Task pointer: not started"));
  EXPECT_THAT(out, ContainsRegex("clear +0 0 0 0"));
  EXPECT_THAT(err, HasSubstr("./course check device-variables"));
}

TEST_F(Program, RefusesBadUsage) {
  expect_refused("--memset 1.5", "--memset must be a whole number");
  expect_refused("--memset +-1", "--memset must be a whole number");
  expect_refused("--memset 4294967296", "to 2147483647");
  expect_refused("extra", "extra");
}

}  // namespace
}  // namespace device_variables
