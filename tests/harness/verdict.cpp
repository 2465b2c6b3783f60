#include "harness/verdict.hpp"

#include "harness/simulator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cstdlib>

namespace harness {
namespace {

struct RunningTest {
  std::uint64_t earlier_faults = 0;
  std::string input{};
  std::string afterword{};
  bool is_over_budget = false;
  int stops = 0;
} running;

bool has_fault() { return fault_count() > running.earlier_faults; }

/// GoogleTest ends a test on this exception, and adds no message of its own.
[[noreturn]] void leave_test() {
  throw testing::AssertionException(
      {testing::TestPartResult::kFatalFailure, __FILE__, __LINE__, "the test stops here"});
}

[[noreturn]] void stop() {
  if (++running.stops == 1) {
    if (!running.afterword.empty()) ADD_FAILURE() << running.afterword;
    if (!testing::Test::HasFailure()) ADD_FAILURE() << with_input("the checker found a fault");
  }
  // An answer that catches everything and tries again would never end. main() handles this.
  if (running.stops > 100) std::terminate();
  leave_test();
}

/// Returns whether there are counts to check. Any failure but a missed limit stops the test.
bool can_check_counts() {
  if (!running.is_over_budget || is_stopping()) stop_if_failed();
  return on_simulator();
}

/// Three digits, or all those before the point.
std::string brief(double value) {
  return value < 1000 ? fmt::format("{:.3g}", value) : fmt::format("{:.0f}", value);
}

/// A comparison with NaN is false, so NaN is never `good_enough`.
void show_measurement(const std::string& line, bool good_enough, const std::string& advice) {
  if (!can_check_counts()) return;
  if (good_enough) {
    SUCCEED() << line;
  } else {
    ADD_FAILURE() << with_input(line + "\n" + advice);
    running.is_over_budget = true;
  }
}

}  // namespace

void trying(const std::string& input) {
  stop_if_failed();
  running.input = input;
  if (is_showing_inputs() && !input.empty()) fmt::print("\n-- {}\n", input);
}

void fail(const std::string& message) {
  if (!is_stopping()) ADD_FAILURE() << with_input(message);
  stop();
}

bool has_failed() { return testing::Test::HasFailure() || has_fault(); }

void stop_if_failed() {
  if (has_failed()) stop();
}

void explain_fault(const std::string& message) {
  if (has_fault()) fail(message);
}

Afterword::Afterword(const std::string& text) { running.afterword = text; }

Afterword::~Afterword() { running.afterword.clear(); }

void expect_at_most(const std::string& what, double yours, double needed,
                    const std::string& advice) {
  show_measurement(fmt::format("{}: yours {}, needed at most {:g}", what, brief(yours), needed),
                   yours <= needed, advice);
}

void expect_at_least(const std::string& what, double yours, double needed,
                     const std::string& advice) {
  show_measurement(fmt::format("{}: yours {}, needed at least {:g}", what, brief(yours), needed),
                   yours >= needed, advice);
}

void expect_count(const std::string& what, std::uint64_t yours, std::uint64_t needed,
                  const std::string& advice) {
  expect_on_simulator(yours == needed,
                      fmt::format("{}: yours {}, needed {}\n{}", what, yours, needed, advice));
}

void expect_on_simulator(bool holds, const std::string& message) {
  if (can_check_counts() && !holds) fail(message);
}

bool is_showing_inputs() { return std::getenv("COURSE_SHOW_INPUTS") != nullptr; }

void show_array(const std::vector<double>& first, std::size_t size) {
  if (std::getenv("COURSE_SHOW_ARRAYS") == nullptr) return;
  fmt::print("An input of {} values: {}{}\n", size, fmt::join(first, ", "),
             size > first.size() ? ", ..." : "");
}

void begin_test() { running = {fault_count()}; }

std::string with_input(const std::string& message) {
  return running.input.empty() ? message : running.input + ": " + message;
}

// Under another main() than the harness's, the stops may be those of an earlier test.
bool is_stopping() { return running.stops > 0 && testing::Test::HasFailure(); }

void skip(const std::string& reason) {
  [&] { GTEST_SKIP() << reason; }();  // The macro holds a return.
  leave_test();
}

}  // namespace harness
