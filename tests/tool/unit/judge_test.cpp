#include <csignal>

#include "grading/group_runner.hpp"
#include "matchers.hpp"

namespace course::tool {
namespace {

Evidence clean_run() {
  Evidence evidence;
  evidence.harness = parse_harness_log(R"({"event":"start","test":"Sizes.Prime"}
{"event":"note","message":"yours 4, needed 8"}
{"event":"finished","ran":2,"failed":0})");
  return evidence;
}

Evidence unfinished_run() {
  Evidence evidence;
  evidence.harness = parse_harness_log(R"({"event":"start","test":"Sizes.Prime"}
{"event":"fini)");
  return evidence;
}

TEST(Judge, ReadsALogThatIsNestedWithoutEnd) {
  const std::string deep = std::string(300'000, '[') + std::string(300'000, ']');
  EXPECT_EQ(parse_harness_log(R"({"a":)" + deep + R"(,"event":"start","test":"T"})").last_test,
            "T");
}

TEST(Judge, PassesACleanRunAndKeepsItsNotes) {
  const Verdict verdict = judge(clean_run());
  EXPECT_EQ(verdict.status, Status::passed);
  EXPECT_THAT(verdict.messages, IsEmpty());
  EXPECT_THAT(verdict.notes, ElementsAre("yours 4, needed 8"));
}

TEST(Judge, GivesNothingForLeavingEarly) {
  for (const int code : {0, exit_missing}) {
    Evidence evidence = unfinished_run();
    evidence.outcome.exit_code = code;
    evidence.outcome.output = "[  PASSED  ] 2 tests.";
    const Verdict verdict = judge(evidence);
    EXPECT_EQ(verdict.status, Status::failed);
    EXPECT_THAT(verdict.messages,
                ElementsAre(HasSubstr("during Sizes.Prime"), HasSubstr("PASSED")));
  }
}

TEST(Judge, FailsACrashAfterTheTests) {
  Evidence evidence = clean_run();
  evidence.outcome.signal = SIGABRT;
  EXPECT_EQ(judge(evidence).status, Status::failed);
  EXPECT_THAT(judge(evidence).messages, ElementsAre(HasSubstr("after its tests")));
}

TEST(Judge, TakesItsStatusFromAFaultEvenIfTheResultsWereRight) {
  for (const auto& [kind, status] :
       {std::pair{"out-of-bounds", Status::failed}, std::pair{"timeout", Status::timeout},
        std::pair{"unsupported", Status::needs_review}}) {
    Evidence evidence = clean_run();
    evidence.simulator =
        parse_simulator_log(R"({"text":"a.cu:3: error\n","kind":")" + std::string(kind) + "\"}\n");
    const Verdict verdict = judge(evidence);
    EXPECT_EQ(verdict.status, status) << kind;
    EXPECT_THAT(verdict.messages, ElementsAre("a.cu:3: error"));
  }
}

TEST(Judge, KeepsAWarningAndChargesNothingForIt) {
  const SimulatorLog log =
      parse_simulator_log(R"({"kind":"global-race","text":"a.cu:3: warning\n","warning":true})");
  Evidence evidence = clean_run();
  evidence.simulator = log;
  const Verdict verdict = judge(evidence);
  EXPECT_EQ(verdict.status, Status::passed);
  EXPECT_THAT(verdict.messages, IsEmpty());
  EXPECT_THAT(verdict.warnings, ElementsAre("a.cu:3: warning"));

  evidence = unfinished_run();
  evidence.simulator = log;
  EXPECT_EQ(judge(evidence).status, Status::failed) << "a warning excuses nothing";
}

TEST(Judge, TellsItsOwnKillFromTheMachines) {
  Evidence evidence = unfinished_run();
  evidence.outcome.signal = SIGKILL;
  EXPECT_EQ(judge(evidence).status, Status::needs_review);
  evidence.outcome.exceeded = Exceeded::cpu_time;
  EXPECT_EQ(judge(evidence).status, Status::timeout);
  evidence.outcome.exceeded = Exceeded::memory;
  EXPECT_EQ(judge(evidence).status, Status::failed);
}

TEST(Judge, AllowsAnEmptyGroupOnlyOnAGpu) {
  Evidence evidence = clean_run();
  evidence.harness.ran = 0;
  EXPECT_EQ(judge(evidence).status, Status::needs_review);
  evidence.on_gpu = true;
  EXPECT_EQ(judge(evidence).status, Status::passed);
}

}  // namespace
}  // namespace course::tool
