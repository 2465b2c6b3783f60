/// @file
/// How a task's test speaks to a student. GoogleTest's own assertions quote the test's source,
/// which the student has never read; these take plain sentences.
///
/// A test stops at its first failure, because whatever went wrong next would be an echo. The
/// failure is recorded first, and then an exception ends the test, so catching that gains nothing.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace harness {

/// Names the input that the test is about to try, such as "a 33x7 picture". Until the next call or
/// the next test, every failure starts with it, exceptions and faults included.
void trying(const std::string& input);

/// Fails the running test with `message`, and stops it.
[[noreturn]] void fail(const std::string& message);

/// Returns whether the running test has failed, or the simulator has reported a fault.
bool has_failed();

/// Stops the test if it has_failed(). trying(), DeviceOutput::read() and every `expect_` function
/// do this first, so a test seldom needs to.
void stop_if_failed();

/// Fails with `message` if the simulator has reported a fault. Call it straight after the task.
void explain_fault(const std::string& message);

/// While it lives, `text` follows the message of a failure or a fault.
class Afterword {
 public:
  /// The text is shown as it is, without the name of the input.
  explicit Afterword(const std::string& text);
  Afterword(const Afterword&) = delete;
  Afterword& operator=(const Afterword&) = delete;
  ~Afterword();
};

/// @name Checks of the simulator's counts
/// On a GPU, where every count is 0, they are skipped and the test goes on.
/// @{

/// Shows "`what`: yours X, needed at most Y", and fails with `advice` unless that holds. Any checks
/// of counts that follow directly are still made, so that the student sees the whole budget.
void expect_at_most(const std::string& what, double yours, double needed,
                    const std::string& advice);

/// The same, for "needed at least".
void expect_at_least(const std::string& what, double yours, double needed,
                     const std::string& advice);

/// Fails with "`what`: yours X, needed Y" and `advice` unless the two are equal.
void expect_count(const std::string& what, std::uint64_t yours, std::uint64_t needed,
                  const std::string& advice);

/// Fails with `message` unless `holds`.
void expect_on_simulator(bool holds, const std::string& message);

/// @}
/// @name For the harness itself
/// @{

/// Returns whether the student runs one case alone, and so wants to see what it is given.
bool is_showing_inputs();

/// For such a student of a task that is only device code, prints the `first` of an input's `size`
/// values.
void show_array(const std::vector<double>& first, std::size_t size);

/// Forgets the last test's input and faults.
void begin_test();

/// Returns `message` after the name of the input being tried, if there is one.
std::string with_input(const std::string& message);

/// Returns whether the exception that ends a failed test has been thrown.
bool is_stopping();

/// Skips the rest of the running test.
[[noreturn]] void skip(const std::string& reason);

/// @}

}  // namespace harness
