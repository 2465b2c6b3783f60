// Does what docs/extending.md says.

#include "class_fixture.hpp"

namespace course::tool {
namespace {

using Extending = ClassTest;

TEST_F(Extending, ChangingPoints) {
  ASSERT_TRUE(check({"escape-count", "--solution"}).succeeded()) << "this builds the given code";
  use_bare_course();
  const fs::path manifest = "labs/02-julia/lab.json";
  put("labs/02-julia/escape_count.cuh", solution("escape_count.cuh"));
  put(manifest, replace_all(text(manifest), "that escape\", \"points\": 10",
                            "that escape\", \"points\": 15"));
  EXPECT_THAT(course({"check", "julia"}).errors, HasSubstr("the points add up to 105, not 100"));
  put(manifest,
      replace_all(text(manifest), "past 360\", \"points\": 10", "past 360\", \"points\": 5"));
  check({});
  EXPECT_EQ(report["score"], 20);
}

TEST_F(Extending, AddingAHiddenTest) {
  fs::copy(root / "examples/hidden-tests", here / "hidden", fs::copy_options::recursive);
  const std::string right = solution("escape_count.cuh");
  put("class/right/escape_count.cuh", right);
  put("class/gives-up/escape_count.cuh",
      replace_all(right, "  return limit;", "  return min(limit, 9999);"));
  const Outcome outcome = grade("class", {"--hidden", "hidden", "--seed", "42"});
  ASSERT_TRUE(outcome.succeeded()) << outcome.errors;
  EXPECT_THAT(rows(), ElementsAre("gives-up,10,0,graded", "right,15,0,graded"));
  EXPECT_THAT(text("out/class.html"), HasSubstr("got 9999, expected 20000"));
  EXPECT_THAT(text("out/feedback/gives-up.html"),
              AllOf(HasSubstr("but not a hidden one"), Not(HasSubstr("20000"))));

  // A changed test is graded again, beginning with the solution.
  const fs::path file = "hidden/02-julia/escape_count_test.cpp";
  for (const auto& [from, to, words] :
       std::vector<std::tuple<std::string, std::string, std::string>>{
           {"{origin.limit}", "{origin.limit + 1}",
            "the solution itself fails a hidden test of escape-count"},
           {"TEST(Limits", "TEST(Limit",
            "is in no group of escape-count. Its groups: Counts, Limits"}}) {
    put(file, replace_all(text(file), from, to));
    const Outcome refused = grade("class", {"--hidden", "hidden", "--seed", "42"});
    EXPECT_EQ(refused.exit_code, exit_usage);
    EXPECT_THAT(refused.errors, HasSubstr(words));
  }
  EXPECT_EQ(rows().at(1), "right,15,0,graded");
}

TEST_F(Extending, AddingASeventhLab) {
  // A course with no other lab, which takes less building.
  for (const auto& [path, file] : students_copy(root, {julia}, {})) {
    if (path.find(julia.name) == std::string::npos) write_released(here / path, file);
  }
  link_dependencies(here);
  for (const char* part :
       {"templates", "tests/wrong/CMakeLists.txt", "tests/wrong/check_answer.cpp"}) {
    fs::create_directories((here / part).parent_path());
    fs::copy(root / part, here / part, fs::copy_options::recursive);
  }
  fs::copy(root / "examples/seventh-lab", here, fs::copy_options::recursive);
  const auto run = [&](const std::string& line) {
    const Outcome outcome = shell("./course " + line, "", own_build);
    return "exit " + std::to_string(outcome.exit_code) + "\n" + outcome.output + outcome.errors;
  };
  EXPECT_THAT(run("starters"), HasSubstr("Wrote labs/07-saxpy/add.cu"));
  EXPECT_THAT(run("check 7 --on sim"), AllOf(HasSubstr("exit 1"), HasSubstr("Score: 0/100")));
  EXPECT_THAT(run("check saxpy --solution"),
              AllOf(HasSubstr("exit 0"), HasSubstr("Score: 100/100")));
  EXPECT_THAT(run("run saxpy --solution"), HasSubstr("exit 0\n11 22 33\n"));
  EXPECT_THAT(run("test -- -R 07-saxpy"),
              AllOf(HasSubstr("exit 0"), HasSubstr("wrong.07-saxpy.no-guard")));
  EXPECT_THAT(run("release copy --labs 7"), HasSubstr("exit 0"));
  EXPECT_THAT(text("copy/labs/07-saxpy/add.cu"), HasSubstr("course::not_started();"));
}

}  // namespace
}  // namespace course::tool
