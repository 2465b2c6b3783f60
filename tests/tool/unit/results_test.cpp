#include "grading/results.hpp"

#include <nlohmann/json.hpp>

#include "grading/report.hpp"
#include "matchers.hpp"

namespace course::tool {
namespace {

/// A lab whose one task and whose challenge have both passed on the simulator.
class Scoring : public testing::Test {
 protected:
  Scoring() {
    lab.tasks = {{"sum", "", "sum.cu", {}, false, {}, {{"All", "", 100}}},
                 {"fast", "", "fast.cu", {}, true, {}, {{"All", "", 10}}}};
    report.labs.push_back({&lab, {Author::student, "labs"}, {}});
    for (const Task& task : lab.tasks) {
      tasks().push_back({.task = &task, .groups = {{&task.groups[0], Verdict{}}}});
    }
  }

  std::vector<TaskResult>& tasks() { return report.labs[0].tasks; }

  void set_status(std::size_t task, Status status) {
    tasks()[task].status = tasks()[task].groups[0].simulator->status = status;
  }

  Lab lab;
  Report report{.toolkit = "13.0"};
};

TEST_F(Scoring, KeepsTheChallengeOutOfTheScoreAndExitCode) {
  EXPECT_EQ(report.score().points, 100);
  EXPECT_EQ(report.score().most_points, 100);
  EXPECT_EQ(report.score().extra_credit, 10);
  set_status(1, Status::failed);
  EXPECT_EQ(report.score().extra_credit, 0);
  EXPECT_EQ(report.exit_code(), exit_success);
}

TEST_F(Scoring, AChallengeCheckedAloneSetsTheExitCode) {
  set_status(1, Status::failed);
  tasks().erase(tasks().begin());
  EXPECT_EQ(report.exit_code(), exit_wrong);
}

TEST_F(Scoring, AFailureOnTheGpuChangesTheExitCodeButNotThePoints) {
  tasks()[0].groups[0].gpu = Verdict{Status::failed, {"pixel 7 is wrong"}};
  EXPECT_EQ(report.score().points, 100);
  EXPECT_EQ(report.exit_code(), exit_wrong);
  EXPECT_THAT(report_json_text(report), HasSubstr("On the GPU: pixel 7 is wrong"));
}

TEST_F(Scoring, AWarningIsANoteInTheJson) {
  tasks()[0].groups[0].simulator->warnings = {"sum.cu:3: warning: [leak]"};
  const auto task = nlohmann::json::parse(report_json_text(report))["labs"][0]["tasks"][0];
  EXPECT_EQ(task["groups"][0]["notes"][0], "sum.cu:3: warning: [leak]");
  EXPECT_TRUE(task["messages"].empty());
  EXPECT_EQ(task["score"], 100);
}

TEST_F(Scoring, TheGpuAloneAwardsNothing) {
  std::swap(tasks()[0].groups[0].gpu, tasks()[0].groups[0].simulator);
  EXPECT_EQ(report.score().points, 0);
  EXPECT_EQ(report.exit_code(), exit_success);
}

TEST_F(Scoring, WhatNeedsReviewIsNotCalledWrong) {
  set_status(0, Status::needs_review);
  EXPECT_EQ(report.exit_code(), exit_missing);
}

TEST_F(Scoring, BytesThatAreNotUtf8StillGiveJson) {
  tasks()[0].messages = {"caf\xE9 au lait"};
  EXPECT_THAT(report_json_text(report), HasSubstr("caf\xEF\xBF\xBD au lait"));
}

}  // namespace
}  // namespace course::tool
