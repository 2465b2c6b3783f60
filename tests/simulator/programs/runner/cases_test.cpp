// In any order of blocks and warps, each mistake is named and each right form is left alone.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <array>
#include <future>

#include "catalog.hpp"
#include "simulated.hpp"

namespace programs {
namespace {

constexpr std::array orders = {"ascending", "descending", "2718"};

/// Runs a form in every order at once, since much of a short run is waiting.
std::vector<std::future<Outcome>> start(const Case& tried, const char* form) {
  // Both are far above what the right forms need.
  const int limit = tried.kinds == "timeout" ? 1'000'000 : 20'000'000;
  std::vector<std::future<Outcome>> runs;
  runs.reserve(orders.size());
  for (const char* const order : orders) {
    runs.push_back(std::async(std::launch::async, run_simulated, tried.program,
                              Strings{tried.name, form},
                              Strings{fmt::format("COURSE_SIM_ORDER={}", order),
                                      fmt::format("COURSE_SIM_LIMIT={}", limit)}));
  }
  return runs;
}

/// Matches a report of the case's kind on one of its marked lines.
auto names_the_fault(const Case& tried, const char* severity) {
  return testing::ContainsRegex(fmt::format("{}:({}): {}: \\[({})\\]", tried.file,
                                            fmt::join(tried.fault_lines, "|"), severity,
                                            tried.kinds));
}

void expect_silence(const Case& tried, const Outcome& outcome) {
  const bool reads_time = tried.name == "device_query_and_timing" || tried.name == "clock_delays" ||
                          tried.name == "time_of_unfinished_event" ||
                          tried.name == "time_across_streams";
  const bool says_only_that = outcome.errors.starts_with("simulator: note: times from events") &&
                              outcome.errors.find('\n') + 1 == outcome.errors.size();
  EXPECT_TRUE(outcome.succeeded() && (reads_time ? says_only_that : outcome.errors.empty()))
      << "The right form ended with " << outcome.exit_code << ":\n"
      << outcome.errors << outcome.output;
}

void expect_verdict(const Case& tried, const Outcome& outcome) {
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
  const Case& tried = GetParam();
  const bool needs_own_heap = tried.name == "pinned_given_to_free" ||
                              tried.name == "copy_runs_off_the_heap" ||
                              tried.name == "copy_reads_past_a_vector";
  if (IS_SANITIZED == 1 && needs_own_heap)
    GTEST_SKIP() << "AddressSanitizer's malloc takes the place of the simulator's";
  auto right = start(tried, "right");
  decltype(right) faulty;
  if (tried.verdict != Case::Verdict::has_no_faulty_form) faulty = start(tried, "faulty");
  for (std::size_t i = 0; i < orders.size() && !HasFailure(); ++i) {
    SCOPED_TRACE(fmt::format("COURSE_SIM_ORDER={}", orders[i]));
    expect_silence(tried, right[i].get());
    if (!faulty.empty()) expect_verdict(tried, faulty[i].get());
  }
}

std::string name_of(const testing::TestParamInfo<Case>& tried) { return tried.param.name; }

INSTANTIATE_TEST_SUITE_P(mistakes, Program, testing::ValuesIn(cases_in("mistakes")), name_of);
INSTANTIATE_TEST_SUITE_P(right, Program, testing::ValuesIn(cases_in("right")), name_of);
INSTANTIATE_TEST_SUITE_P(managed, Program, testing::ValuesIn(cases_in("managed")), name_of);
INSTANTIATE_TEST_SUITE_P(samples, Program, testing::ValuesIn(samples()), name_of);

}  // namespace
}  // namespace programs
