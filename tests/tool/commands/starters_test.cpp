#include "tool_fixture.hpp"

namespace course::tool {
namespace {

using Starters = ToolTest;

TEST_F(Starters, ScoreNothing) {
  ASSERT_TRUE(course({"starters", "--out", "fresh"}).succeeded());
  EXPECT_EQ(course({"check", "--from", "fresh", "--on", "sim", "--json", "all.json"}).exit_code,
            exit_wrong);
  report = nlohmann::json::parse(read_file(here / "all.json"));
  EXPECT_EQ(report["score"], 0);
  EXPECT_EQ(report["extra_credit"], 0);
  const fs::directory_iterator labs(here / "fresh");
  EXPECT_EQ(report["max_score"], 100 * std::distance(labs, {}));
  for (const auto& lab : report["labs"]) {
    for (const auto& each : lab["tasks"]) EXPECT_EQ(each["status"], "not-started") << each["name"];
  }
}

TEST_F(Starters, TellTheStudentWhereToBegin) {
  ASSERT_TRUE(course({"starters", "--out", "labs"}).succeeded());
  use_bare_course();
  const std::string output = check({}).output;
  EXPECT_THAT(output, HasSubstr("your code in labs/02-julia, on the simulator"));
  EXPECT_THAT(output, HasSubstr("Read   labs/02-julia/README.md"));
  EXPECT_THAT(output, ContainsRegex("Edit   labs/02-julia/escape_count.cuh:[0-9]+"));
  EXPECT_THAT(output, HasSubstr("./course check julia escape-count"));
}

TEST_F(Starters, NeverReplaceUncommittedEdits) {
  const auto git = [&](const std::string& arguments) {
    const std::string command = "git -c user.name=A -c user.email=a@example.org " + arguments;
    return run_captured({{"sh", "-c", command}, {"GIT_CONFIG_GLOBAL=/dev/null"}, here}).succeeded();
  };
  if (!git("--version")) GTEST_SKIP() << "git is not installed";
  const Strings write{"starters", "--out", "."};
  const Strings verify{"starters", "--out", ".", "--check"};
  const fs::path file = here / "02-julia/render.cu";
  ASSERT_TRUE(course(write).succeeded());
  EXPECT_TRUE(course(verify).succeeded());

  write_file(file, "my work");
  EXPECT_EQ(course(verify).exit_code, exit_wrong);
  EXPECT_THAT(course(write).errors, HasSubstr("uncommitted edits")) << "outside a repository";
  ASSERT_TRUE(git("init") && git("add ."));
  EXPECT_EQ(course(write).exit_code, exit_wrong);
  EXPECT_EQ(read_file(file), "my work");

  ASSERT_TRUE(git("commit -m work"));
  EXPECT_TRUE(course(write).succeeded());
  EXPECT_THAT(read_file(file), HasSubstr("course::not_started();"));
}

}  // namespace
}  // namespace course::tool
