#include "reports/hand_back.hpp"

#include "term_fixture.hpp"

namespace course::tool {
namespace {

using testing::Key;
using HandingBack = TermTest;

TEST_F(HandingBack, CanvasGetsAFileOfTheKindThatWasHandedIn) {
  put("class/doe_LATE_101_900_02-julia-1.zip", zip_of(work(3)));
  hand_in("roe_102_901_", work(1));
  put("class/roe_102_902_answers.md", "x");
  put("class/poe_103_903_lab.zip", "damaged");
  hand_in("by hand/", work(1));
  run();
  const HandBack back = make_hand_back(facts, standings);
  ASSERT_THAT(back.files,
              ElementsAre(Key("doe_LATE_101_900_02-julia-1.zip"), Key("roe_102_902_answers.md")));
  EXPECT_THAT(back.files.rbegin()->second,
              StartsWith("02-julia: feedback for roe_102\n\nMark: 15 / 100\n"));
  put("back.zip", back.files.begin()->second);
  ASSERT_TRUE(shell("'" COURSE_CMAKE "' -E tar xf back.zip").succeeded());
  EXPECT_THAT(text("feedback.html"), HasSubstr("<b>75 / 100</b>your mark"));
  EXPECT_THAT(back.left_out, ElementsAre("by hand"));
}

TEST_F(HandingBack, AGroupsFileTellsNothingOfOneMember) {
  use_roster("id,name,group\n1,Jane Doe,Owls\n2,John Doe,Owls\n3,Zoë Roe,\n");
  hand_in("Owls_7_assignsubmission_file/", work(3));
  hand_in("Zoë Roe_3_assignsubmission_file_", work(1));
  run();
  const Files files = make_hand_back(facts, standings).files;
  ASSERT_THAT(files, ElementsAre(Key("Owls_7_assignsubmission_file_/feedback.html"),
                                 Key("Zoë Roe_3_assignsubmission_file_/feedback.html")));
  EXPECT_THAT(files.begin()->second, AllOf(HasSubstr("Owls"), Not(HasSubstr("Doe"))));
  put("back.zip", zip_of(files));
  EXPECT_THAT(list_items(julia, here / "back.zip").back().path,
              ElementsAre("Zoë Roe_3_assignsubmission_file_", "feedback.html"));

  put("out/policy.txt", "adjustment for Jane Doe: -5, A private matter");
  run();
  const HandBack back = make_hand_back(facts, standings);
  EXPECT_EQ(back.files.size(), 1U);
  EXPECT_THAT(back.left_out, ElementsAre("Jane Doe_1", "John Doe_2"));
}

}  // namespace
}  // namespace course::tool
