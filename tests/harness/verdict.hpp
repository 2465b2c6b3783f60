/// @file
/// How a task's test speaks to a student. GoogleTest's own assertions quote the test's source,
/// which the student has never read; these take plain sentences.
#pragma once

#include <cstdint>
#include <string>

namespace harness {

/// Forgets the last test's input and faults. The harness's main() calls it.
void begin_test();

/// Names the input that the test is about to try, such as "a 33x7 picture". Until the next call or
/// the next test, every failure starts with it, exceptions and faults included.
void trying(const std::string& input);

/// Returns `message` after the name of the input being tried, if there is one.
std::string with_input(const std::string& message);

/// Fails the running test with `message`. The test goes on.
void fail(const std::string& message);

/// Returns whether the running test has failed, or the simulator has reported a fault. Whatever
/// went wrong next would be an echo, so a test tries no more inputs then.
bool has_failed();

/// Shows "`what`: yours X, needed at most Y", and fails with `advice` unless that holds.
void expect_at_most(const std::string& what, double yours, double needed,
                    const std::string& advice);

/// Shows "`what`: yours X, needed at least Y", and fails with `advice` unless that holds.
void expect_at_least(const std::string& what, double yours, double needed,
                     const std::string& advice);

/// Fails with "`what`: yours X, needed Y" and `advice` unless the two are equal.
void expect_count(const std::string& what, std::uint64_t yours, std::uint64_t needed,
                  const std::string& advice);

}  // namespace harness
