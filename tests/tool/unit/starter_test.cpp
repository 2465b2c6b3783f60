#include "labs/starter.hpp"

#include "matchers.hpp"

namespace course::tool {
namespace {

TEST(Starter, ReplacesRegionsAndStubsOnlyInsideFunctions) {
  const char* solution = R"(// BEGIN SOLUTION: write a helper.
int secret();
// END SOLUTION
int answer() {
  // BEGIN SOLUTION: return
  // ... the answer.
  // A secret comment.
  return secret();
  // END SOLUTION
}
)";
  EXPECT_EQ(make_starter(solution, "a.cu"), R"(// TODO: write a helper.
int answer() {
  // TODO: return
  // the answer.
  course::not_started();
}
)");
}

TEST(Starter, RejectsMarkersThatWouldPublishTheSolution) {
  const auto making = [](const char* solution) { return [=] { make_starter(solution, "a.cu"); }; };
  EXPECT_THAT(making("\n // BEGIN SOLUTION: x\n"), fails_with(exit_usage, "a.cu:2: this BEGIN"));
  EXPECT_THAT(making(" // BEGIN SOLUTION: x\n // BEGIN SOLUTION: y\n // END SOLUTION\n"),
              fails_with(exit_usage, "a.cu:1: this BEGIN"));
  EXPECT_THAT(making(" // BEGIN SOLUTION\n"), fails_with(exit_usage, "say what to do"));
  EXPECT_THAT(making(" //begin solution: x\n"), fails_with(exit_usage, "a.cu:1: expected"));
  EXPECT_THAT(making("// END SOLUTION\n"), fails_with(exit_usage, "a.cu:1: expected"));
  EXPECT_THAT(making("int x;\n"), fails_with(exit_usage, "would count as started"));
}

TEST(Starter, FindsTheStubsLine) {
  EXPECT_EQ(not_started_line("/* a\n b */\n course::not_started();"), 3);
  EXPECT_EQ(not_started_line("f(\"http://x\", '\"', 1'000); not_started ();"), 1);
}

TEST(Starter, IgnoresWhatOnlyLooksLikeTheStub) {
  for (const char* source :
       {"// course::not_started();", "/* \n not_started(); */", "/* not_started();",
        R"x(puts("\" not_started()");)x", "is_not_started();", "#include <not_started.hpp>", ""}) {
    EXPECT_EQ(not_started_line(source), 0) << source;
  }
}

}  // namespace
}  // namespace course::tool
