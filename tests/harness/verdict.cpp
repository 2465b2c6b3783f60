#include "harness/verdict.hpp"

#include "harness/results.hpp"
#include "harness/simulator.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace harness {
namespace {

std::string current_input;
std::uint64_t faults_before_test = 0;

/// Three digits, or all those before the point.
std::string brief(double value) {
  return value < 1000 ? fmt::format("{:.3g}", value) : fmt::format("{:.0f}", value);
}

/// A comparison with NaN is false, so NaN is never `good_enough`.
void show_measurement(const std::string& line, bool good_enough, const std::string& advice) {
  if (!good_enough) {
    fail(line + "\n" + advice);
  } else if (results::wanted()) {
    results::note(line);
  } else {
    fmt::print("{}\n", line);
  }
}

}  // namespace

void begin_test() {
  current_input.clear();
  faults_before_test = fault_count();
}

void trying(const std::string& input) { current_input = input; }

std::string with_input(const std::string& message) {
  return current_input.empty() ? message : current_input + ": " + message;
}

void fail(const std::string& message) { ADD_FAILURE() << with_input(message); }

bool has_failed() { return testing::Test::HasFailure() || fault_count() > faults_before_test; }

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
  if (yours != needed) {
    fail(fmt::format("{}: yours {}, needed {}\n{}", what, yours, needed, advice));
  }
}

}  // namespace harness
