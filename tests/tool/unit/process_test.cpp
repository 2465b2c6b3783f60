#include "system/process.hpp"

#include <csignal>

#include "matchers.hpp"
#include "system/activity.hpp"
#include "system/parallel.hpp"

namespace course::tool {
namespace {

Outcome shell(const std::string& script, const Limits& limits = {}) {
  return run_captured({.arguments = {"sh", "-c", script}, .limits = limits});
}

TEST(Process, ReportsBothStreamsAndHowItEnded) {
  const Outcome outcome = shell("cat; echo out; echo error >&2; exit 7");
  EXPECT_EQ(outcome.output, "out\n");
  EXPECT_EQ(outcome.errors, "error\n");
  EXPECT_EQ(outcome.exit_code, 7);
  EXPECT_EQ(shell("kill -SEGV $$").signal, SIGSEGV);
}

TEST(Process, CollectsMoreThanAPipeHolds) {
  EXPECT_EQ(shell("head -c 1000000 /dev/zero").output.size(), 1'000'000U);
}

TEST(Process, SetsAndRemovesVariables) {
  const Command command{{"sh", "-c", "echo $ADDED ${HOME-gone}"}, {"ADDED=a=b", "HOME"}};
  EXPECT_EQ(run_captured(command).output, "a=b gone\n");
}

TEST(Process, ALongWaitShowsWhatItIsForAndHowFarItHasCome) {
  testing::internal::CaptureStderr();
  const Activity building("Building");
  shell("echo '[3/7] Building sum.o'; sleep 5");
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("Building... [3/7] ("));
  EXPECT_EQ(steps_in("[  5%] One\n[ 45%] Two\n"), "[ 45%]");
  EXPECT_EQ(steps_in("[1/2] One\n[[nodiscard]] int f();\n"), "");
}

TEST(Process, NamesAProgramThatIsNotThere) {
  EXPECT_THAT([] { run_captured({{"/no/such/program"}}); },
              fails_with(exit_missing, "cannot run /no/such/program: No such file"));
}

TEST(Process, EnforcesEachLimit) {
  EXPECT_EQ(shell("while :; do :; done", {.cpu_seconds = 0.1}).exceeded, Exceeded::cpu_time);
  EXPECT_EQ(shell("exec sleep 600", {.idle_seconds = 0.1}).exceeded, Exceeded::idle_time);
  EXPECT_EQ(shell("while sleep 0.05; do :; done", {.idle_seconds = 0.3}).exceeded,
            Exceeded::idle_time);
  EXPECT_EQ(shell("for i in 1 2 3 4; do sleep 600 & done; wait", {.threads = 3}).exceeded,
            Exceeded::threads);
  EXPECT_EQ(shell("(while :; do :; done) & wait", {.cpu_seconds = 0.1}).exceeded,
            Exceeded::cpu_time);
  EXPECT_EQ(shell("trap '' TERM; sleep 600", {.wall_seconds = 0.1}).exceeded, Exceeded::wall_time);
  EXPECT_EQ(shell("exec yes", {.output_bytes = 1000}).exceeded, Exceeded::output);
  EXPECT_EQ(shell("exec tail /dev/zero", {.wall_seconds = 20, .memory_bytes = 30 << 20}).exceeded,
            Exceeded::memory);
}

TEST(Process, LeavesNoGrandchildBehind) {
  const std::string id = trim(shell("sleep 600 & echo $!").output);
  const std::string wait_for_end =
      "while grep -qs 'State:.[RS]' /proc/" + id + "/status; do sleep 0.05; done";
  EXPECT_TRUE(shell(wait_for_end, {.wall_seconds = 60}).succeeded());
}

TEST(Parallel, RunsEachJobOnceAndPassesOnAnError) {
  std::vector<int> runs(100);
  for_each_in_parallel(runs.size(), [&](std::size_t i) { ++runs[i]; });
  EXPECT_THAT(runs, testing::Each(1));
  const auto failing = [](std::size_t) { throw Error(exit_usage, "bad job"); };
  EXPECT_THAT([&] { for_each_in_parallel(3, failing); }, fails_with(exit_usage, "bad job"));
}

}  // namespace
}  // namespace course::tool
