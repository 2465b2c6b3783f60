// In any order of blocks and warps, each mistake is named and each right form is left alone.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "catalog.hpp"
#include "simulated.hpp"

namespace programs {
namespace {

Outcome run_form(const Case& tried, const char* form, const std::string& order) {
  // The limit is far above what any case needs, and ends the endless ones soon.
  return run_simulated(tried.program, {tried.name, form},
                       {"COURSE_SIM_ORDER=" + order, "COURSE_SIM_LIMIT=5000000"});
}

/// Matches a report of the case's kind on one of its marked lines.
auto names_the_fault(const Case& tried, const char* severity) {
  return testing::ContainsRegex(fmt::format("{}:({}): {}: \\[({})\\]", tried.file,
                                            fmt::join(tried.fault_lines, "|"), severity,
                                            tried.kinds));
}

void expect_silence(const Case& tried, const std::string& order) {
  const Outcome outcome = run_form(tried, "right", order);
  EXPECT_TRUE(outcome.succeeded() && outcome.errors.empty())
      << "The right form ended with " << outcome.exit_code << ":\n"
      << outcome.errors << outcome.output;
}

void expect_verdict(const Case& tried, const std::string& order) {
  const Outcome outcome = run_form(tried, "faulty", order);
  EXPECT_EQ(outcome.signal, 0);
  EXPECT_EQ(outcome.exit_code, tried.verdict == Case::Verdict::error ? 1 : 0);
  if (tried.verdict == Case::Verdict::only_a_wrong_result) {
    EXPECT_EQ(outcome.errors, "");
    EXPECT_THAT(outcome.output, testing::HasSubstr("wrong result"));
    return;
  }
  ASSERT_FALSE(tried.fault_lines.empty());
  EXPECT_THAT(outcome.errors,
              names_the_fault(tried, tried.verdict == Case::Verdict::error ? "error" : "warning"));
}

class Program : public testing::TestWithParam<Case> {};

TEST_P(Program, IsJudged) {
  for (const std::string order : {"ascending", "descending", "2718"}) {
    SCOPED_TRACE("COURSE_SIM_ORDER=" + order);
    expect_silence(GetParam(), order);
    if (GetParam().verdict != Case::Verdict::has_no_faulty_form) expect_verdict(GetParam(), order);
    if (HasFailure()) return;
  }
}

std::string name_of(const testing::TestParamInfo<Case>& tried) { return tried.param.name; }

INSTANTIATE_TEST_SUITE_P(mistakes, Program, testing::ValuesIn(cases_in("mistakes")), name_of);
INSTANTIATE_TEST_SUITE_P(right, Program, testing::ValuesIn(cases_in("right")), name_of);
INSTANTIATE_TEST_SUITE_P(managed, Program, testing::ValuesIn(cases_in("managed")), name_of);
INSTANTIATE_TEST_SUITE_P(samples, Program, testing::ValuesIn(samples()), name_of);

}  // namespace
}  // namespace programs
