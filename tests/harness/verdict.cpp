#include "harness/verdict.hpp"

#include "harness/results.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace harness {
namespace {

std::string current_input;

}  // namespace

void trying(const std::string& input) { current_input = input; }

std::string with_input(const std::string& message) {
  return current_input.empty() ? message : current_input + ": " + message;
}

void fail(const std::string& message) { ADD_FAILURE() << with_input(message); }

void expect_at_most(const std::string& what, double yours, double needed,
                    const std::string& advice) {
  const std::string line =
      fmt::format("{}: yours {:.3g}, needed at most {:g}", what, yours, needed);
  if (!(yours <= needed)) {  // So written that NaN fails.
    fail(line + "\n" + advice);
  } else if (results::wanted()) {
    results::note(line);
  } else {
    fmt::print("{}\n", line);
  }
}

}  // namespace harness
