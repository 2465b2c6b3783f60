/// @file
/// Runs a lab's program, built from the solutions, as a user would.
#pragma once

#include "common/scratch_folder.hpp"
#include "harness/simulator.hpp"

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>

namespace course::test {

/// Each test gets an empty folder to run the program `COURSE_PROGRAM` in.
class ProgramTest : public testing::Test {
 protected:
  /// For `before`: no file can grow past a few KB. The model of time needs more, so it is off.
  static constexpr const char* with_full_disk = "trap '' XFSZ; ulimit -f 8; COURSE_SIM_CARD=none";

  /// Runs the program in `folder` after the shell commands `before`, and returns its exit code.
  int run(const std::string& arguments, const std::string& before = "") {
    // Paths travel in the environment, where they need no quoting.
    setenv("TEST_PROGRAM", COURSE_PROGRAM, 1);
    setenv("TEST_FOLDER", folder.path().c_str(), 1);
    setenv("TEST_STREAMS", streams_.path().c_str(), 1);
    const std::string command = R"(cd "$TEST_FOLDER"; )" + before + R"( "$TEST_PROGRAM" )" +
                                arguments + R"( >"$TEST_STREAMS/out" 2>"$TEST_STREAMS/err")";
    const int status = std::system(command.c_str());
    out = streams_.read("out");
    err = streams_.read("err");
    // That is the simulator's own line, for any program that reads a device's clock.
    if (const auto note = err.find("simulator: note: times from"); note != std::string::npos) {
      err.erase(note, err.find('\n', note) + 1 - note);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  /// Returns the rest of the line of output that starts with `label`.
  std::string printed(const std::string& label) const {
    const std::size_t start = out.find("\n" + label + ": ");
    if (start == std::string::npos) return "missing";
    const std::size_t text = start + label.size() + 3;
    return out.substr(text, out.find('\n', text) - text);
  }

  /// Returns the number that stands there.
  double printed_number(const std::string& label) const { return std::stod(printed(label)); }

  /// Expects a run to succeed, and to print `text`.
  void expect_prints(const std::string& arguments, const std::string& text,
                     const std::string& before = "") {
    ASSERT_EQ(run(arguments, before), 0) << arguments << "\n" << err;
    EXPECT_THAT(out, testing::HasSubstr(text)) << arguments;
  }

  /// Expects a run to end with `code`, and to give `cause` on standard error.
  void expect_fails(const std::string& arguments, int code, const std::string& cause,
                    const std::string& before = "") {
    EXPECT_EQ(run(arguments, before), code) << arguments;
    EXPECT_THAT(err, testing::HasSubstr(cause)) << arguments;
  }

  /// Expects exit code 2 and `cause`, before any work is done or any file is made.
  void expect_refused(const std::string& arguments, const std::string& cause) {
    SCOPED_TRACE(arguments);
    const std::vector<std::string> before = folder.names();
    expect_fails(arguments, 2, cause);
    EXPECT_THAT(out, testing::IsEmpty());
    EXPECT_EQ(folder.names(), before);
  }

  ScratchFolder folder;  ///< Where the program runs.
  std::string out;       ///< The last run's standard output.
  std::string err;       ///< Its standard error.

 private:
  ScratchFolder streams_;
};

}  // namespace course::test
