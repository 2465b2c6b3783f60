// Whose the files are, by the roster.

#include <ranges>

#include "intake/words.hpp"
#include "term_fixture.hpp"

namespace course::tool {
namespace {

using Rosters = TermTest;

const std::string plain =
    "id,name,login,group,section\n3,Alice Adams,alice,,Section A\n7,Bob Brown,bob,,Section A\n"
    "4739,Carol Clark,carol,Team 3,Section B\n4740,Dave Dunn,dave,Team 3,Section B\n";

TEST(Words, AreTheSameWhateverTheAccents) {
  EXPECT_THAT(words_of("José_O’Neil-007b"), ElementsAre("jose", "o", "neil", "7", "b"));
  for (const auto& [one, other] : Files{{"Zoe\xCC\x88 Łukasz", "ZOË lukasz"},
                                        {"Ελένη", "ΕΛΕΝΗ"},
                                        {"Straße", "strasse"},
                                        {"Nguyễn Đức", "nguyenduc"}}) {
    EXPECT_EQ(key_of(one), key_of(other));
  }
  EXPECT_NE(key_of("a_1_2"), key_of("a_12"));
  EXPECT_NE(key_of("王伟"), key_of("王芳"));
}

TEST_F(Rosters, FindStudentsAtAnyDepth) {
  use_roster(plain + "9,Éva Müller,,,\n");
  hand_in("Section A/alice/", work(4));
  hand_in("late/Brown, Bob/", work(1));
  put("class/Section B/lab2_team_3_final.zip", zip_of(work(3)));
  EXPECT_EQ(run(), (Marks{{"Brown, Bob", "15"},
                          {"Carol Clark_4739", "75"},
                          {"Dave Dunn_4740", "75"},
                          {"alice", "100"},
                          {"Éva Müller_9", "missing"}}));
  EXPECT_THAT(
      dry_run_text(julia, *input),
      HasSubstr(
          "Dave Dunn_4740 (Dave Dunn, Team 3, Section B), from Section B/lab2_team_3_final.zip\n"
          "  escape-count: lab2_team_3_final.zip/escape_count.cuh\n"));
  hand_in("eva muller/", work(2));
  options.roster.clear();
  EXPECT_EQ(run().at("eva muller"), "30");
  EXPECT_THAT(said, HasSubstr("Using the last --roster"));
  options.roster = "none";
  expect_refusal("can be read in two ways");
}

TEST_F(Rosters, ANumberAndANameMustAgree) {
  use_roster(
      "student number,name\n20261234,Alice Adams\n20265678,Bob Brown\n20269999,Carol Clark\n");
  for (const char* name : {"lab_1_20261234_alice", "lab_1_20265678_carol", "lab_1_20260000_zed"}) {
    put("class/" + std::string(name) + ".zip", zip_of(work(4)));
  }
  const Marks marks = run();
  EXPECT_EQ(marks.at("lab_1_20261234_alice"), "100");
  EXPECT_EQ(standing("Bob Brown").status() + " " + standing("Carol Clark").status(),
            review + " " + review);
  EXPECT_EQ(std::ranges::count(marks | std::views::values, "100"), 1);
}

TEST_F(Rosters, CanvasGivesAGroupTheNumberOfAMember) {
  put("class/team_3_4739_90029_a.zip", zip_of(work(4)));
  hand_in("brownbob_7_90030_", work(1));
  use_gradebook(
      "Student,ID,SIS Login ID,Lab 2 (5)\n\"Adams, Alice\",3,alice,\n\"Brown, Bob\",7,bob,\n"
      "\"Clark, Carol\",4739,carol,\n\"Dunn, Dave\",4740,dave,\n");
  run();
  input->gradebook->fill(standings);
  EXPECT_THAT(input->gradebook->text(),
              testing::EndsWith("alice,\n\"Brown, Bob\",7,bob,15\n\"Clark, "
                                "Carol\",4739,carol,\n\"Dunn, Dave\",4740,dave,\n"));
  EXPECT_THAT(holds("team_3_4739"), HasSubstr("both the name \"team_3\" and Canvas's number 4739"));

  use_roster(
      "name,canvas_user_id,login_id,sections,group_name,canvas_group_id\nAlice Adams,3,alice,A,,\n"
      "Bob Brown,7,bob,A,,\nCarol Clark,4739,carol,B,team_3,55\nDave Dunn,4740,dave,B,team_3,55\n");
  EXPECT_EQ(run(), (Marks{{"Alice Adams_3", "missing"},
                          {"Carol Clark_4739", "100"},
                          {"Dave Dunn_4740", "100"},
                          {"brownbob_7", "15"}}));
  input->gradebook->fill(standings);
  EXPECT_THAT(input->gradebook->text(),
              AllOf(HasSubstr("alice,\n"), HasSubstr("carol,100\n"), HasSubstr("dave,100\n")));
}

TEST_F(Rosters, MoodleGivesAGroupItsOwnNumber) {
  hand_in("Team A_7_assignsubmission_file/", work(4));
  hand_in("Team B-Ann Roe_9_assignsubmission_file_/", work(1));  // As older versions name it.
  const std::string sheet =
      "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
      "Participant 7,Sam Stranger,,Team C,,100\nParticipant 8,Jane Doe,,Team A,,100\n"
      "Participant 9,Ann Roe,,Team B,,100\nParticipant 10,John Doe,,Team A,,100\n";
  use_gradebook(sheet);
  EXPECT_EQ(run(), (Marks{{"Jane Doe_8", "100"},
                          {"John Doe_10", "100"},
                          {"Sam Stranger_7", "missing"},
                          {"Team B-Ann Roe_9", "15"}}));
  fs::remove_all(here / "out");
  use_gradebook(replace_all(sheet, ",Group,", ",Other,"));
  EXPECT_EQ(run().at("Sam Stranger_7"), review);
  EXPECT_TRUE(submission("Team A_7").who.is_stray);
}

TEST_F(Rosters, BlackboardAndBrightspaceAreJoinedToTheirExports) {
  hand_in("Lab 2_jdoe_attempt_2027-03-01-09-00-00_", work(3));
  use_gradebook(
      "Last Name,First Name,Username,Student ID,\"Lab 2 [Total Pts: 20 Score] "
      "|71\"\nDoe,Jane,jdoe,007,Needs Grading\n");
  EXPECT_EQ(run(), (Marks{{"jdoe", "75"}}));
  input->gradebook->fill(standings);
  EXPECT_THAT(input->gradebook->text(), testing::EndsWith("jdoe,007,15\n"));

  start_again();
  hand_in("41-900 - Jane Doe - Mar 1, 2027 120 PM/", work(3));
  hand_in("42-900 - Wei Wang - Mar 1, 2027 120 PM/", work(4));
  use_gradebook(
      "OrgDefinedId,Username,Last Name,First Name,Julia Points Grade <Numeric MaxPoints:8 "
      "Weight:5>,End-of-Line Indicator\n"
      "#42,#jdoe,Doe,Jane,,#\n#2,#ww1,Wang,Wei,,#\n#3,#ww2,Wang,Wei,,#\n");
  EXPECT_EQ(
      run(),
      (Marks{{"Jane Doe_41", "75"}, {"Wei Wang_42", review}, {"ww1", review}, {"ww2", review}}));
  put("out/policy.txt", "files of ww2: Wei Wang_42");
  run();
  input->gradebook->fill(standings);
  EXPECT_THAT(input->gradebook->text(),
              testing::EndsWith("Jane,6,#\n#2,#ww1,Wang,Wei,,#\n#3,#ww2,Wang,Wei,8,#\n"));
}

TEST_F(Rosters, TwoNumbersAreTwoPeopleEvenWhereOnlyNamesAreListed) {
  use_roster("name\nWei Wang\n");
  hand_in("Wei Wang_7_assignsubmission_file/", work(0));
  hand_in("Wei Wang_8_assignsubmission_file/", work(4));
  EXPECT_EQ(run(), (Marks{{"Wei Wang_7", review}}));
}

TEST_F(Rosters, TheMarkOfACopyIsNoPartOfALogin) {
  use_roster("login,name\njs,John Smith\njs1,Jim Smith\njs2,Jane Smith\njm,Jörg Müller\n");
  hand_in("js (1)/", work(4));
  hand_in("Mueller Joerg/", work(1));
  EXPECT_EQ(
      run(),
      (Marks{{"Mueller Joerg", "15"}, {"js (1)", "100"}, {"js1", "missing"}, {"js2", "missing"}}));
  hand_in("js-2/", work(4));
  EXPECT_EQ(run().at("js2"), review);
}

TEST_F(Rosters, WhatMayBeAnothersHoldsBoth) {
  use_roster(plain);
  hand_in("alice/bob/", work(4));
  hand_in("carol/", work(3));
  hand_in("Zed Zane_7_assignsubmission_file/", work(3));
  EXPECT_EQ(run(), (Marks{{"Bob Brown_7", review},
                          {"Dave Dunn_4740", review},
                          {"Zed Zane_7", review},
                          {"alice", review},
                          {"carol", "75"}}));
  EXPECT_THAT(holds("dave"), HasSubstr("carol may be the work of all of Team 3"));
  put("out/policy.txt", "files of Team 3: carol\nfiles of alice: alice\nignore: Zed Zane_7");
  EXPECT_EQ(run(), (Marks{{"Alice Adams_3", "100"},
                          {"Bob Brown_7", "missing"},
                          {"Carol Clark_4739", "75"},
                          {"Dave Dunn_4740", "75"}}));
  put("out/policy.txt", "files of Team 4: carol");
  expect_refusal("policy.txt:1: 'Team 4' is not one student or group");
}

TEST_F(Rosters, AreReadAsExcelSavesThem) {
  hand_in("Jose Diaz_7_assignsubmission_file/", work(4));
  for (const std::string& sheet :
       Strings{"sep=;\r\nID;Name\r\n7;José Díaz\r\n;\r\n",
               "CUDA 101, spring\n\nNAME\tId\n\"Díaz, José\"\t007\n",
               "Class list;;\nSurname;First name;E-mail\nD\355az;Jos\351;j@example.org",
               "name\nJOSÉ DÍAZ\n", "id,name\n7.0,José Díaz"}) {
    use_roster(sheet);
    EXPECT_EQ(run(), (Marks{{"Jose Diaz_7", "100"}})) << sheet;
  }
  for (const auto& [sheet, words] :
       Files{{"id,name\n7,A\n7,B\n", "roster.csv:3: this student has the same id or name"},
             {"id,name\n7,Díaz, José\n", "more cells than there are headings"},
             {"7,José Díaz\n", "no column says who"},
             {"id,name\n", "lists no student"},
             {std::string("PK\3\4\0", 5), "Save it as CSV"}}) {
    use_roster(sheet);
    expect_refusal(words);
  }
}

}  // namespace
}  // namespace course::tool
