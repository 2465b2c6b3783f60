// The main() of every task's test: GoogleTest, plus the simulator's faults and the results file.
// Through that file a test tells the course tool what happened, as one JSON object a line.
// Standard output would not do: the student's code can print there too.

#include "harness/test.hpp"

#include <course/exit_code.hpp>

#include <cstdio>
#include <cstdlib>
#include <string_view>

/// Only a judge has this; see tools/proxies/judge/start.cpp.
extern "C" [[gnu::weak]] void course_start_answer();

namespace harness {
namespace {

const char* results_path() { return std::getenv("COURSE_RESULTS"); }

/// It runs before the constructors of an answer's global variables, which may already use the
/// device.
[[gnu::constructor(101)]] void before_the_answer() { keep_counting_clock(); }

std::string json_string(std::string_view text) {
  std::string escaped;
  for (const unsigned char byte : text) {
    const bool is_special = byte < ' ' || byte == '"' || byte == '\\';
    escaped += is_special ? fmt::format("\\u{:04x}", byte) : std::string(1, byte);
  }
  return '"' + escaped + '"';
}

/// Appends one line and closes the file, so that a crash just afterwards loses nothing.
void record(const char* event, const std::string& fields) {
  if (results_path() == nullptr) return;
  std::FILE* const file = std::fopen(results_path(), "a");
  if (file != nullptr) fmt::print(file, "{{\"event\":\"{}\",{}}}\n", event, fields);
  if (file == nullptr || std::fclose(file) != 0) {
    throw std::runtime_error(std::string("cannot write the results to ") + results_path());
  }
}

void record_end(int ran, int failed) {
  record("finished", fmt::format(R"("ran":{},"failed":{})", ran, failed));
}

/// Returns a failure's `message` without the words that GoogleTest put around it, or nothing if it
/// is an exception that an answer threw in place of the one that was stopping the test.
std::string plain_text(std::string_view message) {
  constexpr std::string_view failed = "Failed\n";
  constexpr std::string_view threw = "C++ exception with description \"";
  if (message.starts_with(failed)) return std::string(message.substr(failed.size()));
  const bool is_unknown = message.starts_with("Unknown C++ exception");
  if (!is_unknown && !message.starts_with(threw)) return std::string(message);
  if (is_stopping()) return "";
  if (is_unknown) return with_input("an exception was thrown");

  explain_failure();
  // After a fault, the exception is only its echo from the next CUDA call.
  if (fault_count() > 0) return with_input("the checker found a fault");
  message.remove_prefix(threw.size());
  const std::string what(message.substr(0, message.rfind("\" thrown in")));
  const std::string cause = launch_problem();
  return with_input(cause.empty() ? what : what + "\n  " + cause);
}

class Listener : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& test) override {
    begin_test();
    if (is_showing_inputs()) fmt::print("\n== {}.{}\n", test.test_suite_name(), test.name());
    record("start", fmt::format(R"("test":"{}.{}")", test.test_suite_name(), test.name()));
  }

  void OnTestPartResult(const testing::TestPartResult& result) override {
    constexpr std::string_view succeeded = "Succeeded\n";
    std::string_view message = result.message();
    if (message.ends_with('\n')) message.remove_suffix(1);  // A newer GoogleTest adds one.
    if (message.starts_with(succeeded)) {
      const std::string_view note = message.substr(succeeded.size());
      if (results_path() == nullptr) fmt::print("{}\n", note);
      record("note", R"("message":)" + json_string(note));
    } else if (result.failed() && results_path() != nullptr) {
      const std::string text = plain_text(message);
      if (!text.empty()) record("failure", R"("message":)" + json_string(text));
    }
  }

  /// A fault fails the test, even if every result was right.
  void OnTestEnd(const testing::TestInfo& test) override {
    if (test.result()->Failed()) {
      explain_failure();
    } else if (has_failed()) {
      ADD_FAILURE() << with_input("the checker found a fault");
    }
  }

  void OnTestProgramEnd(const testing::UnitTest& tests) override {
    record_end(tests.successful_test_count() + tests.failed_test_count(),
               tests.failed_test_count());
  }
};

/// The exception that stops a test cannot leave an answer's destructor, thread or noexcept
/// function. The failure is on record by then, so the run ends as a failed one and not as a crash.
void end_quietly_if_stopping() {
  static const std::terminate_handler usual = std::set_terminate([] {
    if (!is_stopping()) usual();
    explain_failure();
    record_end(1, 1);
    std::fflush(nullptr);
    std::_Exit(EXIT_FAILURE);
  });
}

}  // namespace
}  // namespace harness

int main(int argc, char** argv) {
  try {
    harness::seed();  // A bad seed is not the student's failure.
    testing::InitGoogleTest(&argc, argv);
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    if (harness::results_path() != nullptr) {
      delete listeners.Release(listeners.default_result_printer());
      testing::GTEST_FLAG(fail_fast) = true;  // One clear failure teaches more than its ten echoes.
    }
    listeners.Append(new harness::Listener);  // The last listener hears of a test's end first.
    harness::end_quietly_if_stopping();
    if (course_start_answer != nullptr && !testing::GTEST_FLAG(list_tests)) course_start_answer();
    return RUN_ALL_TESTS();
  } catch (...) {
    return course::report_exception(argv[0]);
  }
}
