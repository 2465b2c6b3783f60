#include "class_fixture.hpp"
#include "labs/given_files.hpp"
#include "release/leaks.hpp"
#include "site/site_map.hpp"

namespace course::tool {
namespace {

class Release : public ClassTest {
 protected:
  Outcome release(const Strings& more = {}) const {
    Strings arguments{"release", "copy"};
    append(arguments, more);
    return course(arguments);
  }

  bool has(const std::string& path) const { return fs::exists(here / "copy" / path); }
};

/// The long lines of a lab's solutions and its key, but for the heads of loops and functions.
Strings secret_lines(const Lab& lab, const fs::path& copy) {
  Strings lines;
  for (const fs::path file : files_below(root, fs::path("solutions") / lab.name)) {
    const std::string given = read_file_or_nothing(copy / "labs" / lab.name / file.filename());
    for (const std::string& line : split_lines(read_file(root / file))) {
      const bool is_secret = trim(line).size() >= 70 && given.find(trim(line)) == std::string::npos;
      if (is_secret && !trim(line).starts_with("for (") && !line.starts_with("void ")) {
        lines.push_back(trim(line));
      }
    }
  }
  return lines;
}

TEST_F(Release, HoldsNothingThatGivesATaskAway) {
  ASSERT_TRUE(release().succeeded());
  std::string everything;
  for (const std::string& file : files_below(here / "copy", "")) {
    everything += text("copy/" + file);
    for (const char* folder :
         {"solutions/", "tests/answers/", "tests/simulator/", "tests/tool/", "docs/examples/"}) {
      EXPECT_FALSE(file.starts_with(folder)) << file;
    }
    EXPECT_THAT(file, Not(testing::ContainsRegex("^tests/labs/.*/program")));
  }
  for (const char* baseline : {"column_kernel", "baseline_kernel"}) {
    EXPECT_EQ(everything.find(baseline), std::string::npos) << baseline;
  }
  for (const Lab& lab : load_labs(root)) {
    const Strings lines = secret_lines(lab, here / "copy");
    EXPECT_GT(lines.size(), 20U);
    for (const std::string& line : lines) {
      EXPECT_EQ(everything.find(line), std::string::npos) << line;
    }
  }
}

TEST_F(Release, RefusesAPageThatQuotesASolutionOrAKey) {
  for (const char* file : {"render.cu", "answers.md"}) {
    const Contents contents{
        {"slides/julia.md", {"# A slide\n```\n" + indent(solution(file), 2) + "```\n"}}};
    EXPECT_THAT([&] { require_no_leak(root, contents, {}); },
                fails_with(exit_usage, "slides/julia.md repeats a passage of solutions/02-julia/"));
    EXPECT_NO_THROW(require_no_leak(root, contents, {"02-julia"}));
  }
}

TEST_F(Release, ASecondOneLeavesStudentsWorkAlone) {
  ASSERT_TRUE(release({"--labs", "2"}).succeeded());
  EXPECT_FALSE(has("labs/01-device-variables"));
  EXPECT_THAT(text("copy/labs/02-julia/README.md"), HasSubstr("You need lab 01, but"));
  EXPECT_TRUE(has("slides/00-introduction/deck.md") && has("labs/02-julia/pictures/recorded.svg"));
  EXPECT_FALSE(has("slides/01-device-variables"));
  EXPECT_THAT(text("copy/slides/02-julia/deck.md"), HasSubstr("__global__ void times_table("));
  EXPECT_NO_THROW(SiteMap(here / "copy")) << "every link leads to a file";
  const Strings edited{"labs/02-julia/render.cu", "labs/02-julia/answers.md",
                       "labs/02-julia/julia.hpp", "notes.txt"};
  for (const std::string& file : edited) put("copy/" + file, "my work");

  EXPECT_TRUE(release().succeeded());
  EXPECT_FALSE(has("labs/03-reduction")) << "nobody asked for it";
  EXPECT_THAT(release({"--with-solutions", "4"}).errors,
              HasSubstr("04-block-sync is not released there yet"));
  put("other/submissions.zip", "");
  EXPECT_THAT(course({"release", "other"}).errors,
              HasSubstr("no earlier release, and holds submissions.zip"));
  EXPECT_TRUE(release({"--labs", "1,3", "--with-solutions", "julia"}).succeeded());
  for (const std::string& file : edited) EXPECT_EQ(text("copy/" + file), "my work");
  EXPECT_TRUE(has("labs/03-reduction/tree.cu") && has("solutions/02-julia/render.cu"));
  EXPECT_FALSE(has("solutions/03-reduction") || has("labs/04-block-sync"));
  EXPECT_THAT(text("copy/labs/02-julia/README.md"), HasSubstr("You need [lab 01]"));
  EXPECT_THAT(release().output, HasSubstr("0 files written, 0 removed"));
  EXPECT_EQ(course({"release", root}).exit_code, exit_usage);
}

TEST_F(Release, AFixReachesOnlyWhatNobodyMayHaveEdited) {
  const auto version = [](const std::string& words) {
    return Contents{{"labs/x/task.cu", {words}},
                    {"given.hpp", {words}},
                    {"edited.hpp", {words}},
                    {words + ".md", {words}}};
  };
  deliver(version("old"), here / "copy", {});
  put("copy/edited.hpp", "mine");
  const Delivery delivery = deliver(version("new"), here / "copy", read_record(here / "copy"));
  EXPECT_EQ(text("copy/labs/x/task.cu") + text("copy/given.hpp") + text("copy/edited.hpp"),
            "oldnewmine");
  EXPECT_THAT(delivery.kept_starters, ElementsAre("labs/x/task.cu"));
  EXPECT_THAT(delivery.kept_edits, ElementsAre("edited.hpp"));
  EXPECT_TRUE(has("new.md") && !has("old.md"));
}

}  // namespace
}  // namespace course::tool
