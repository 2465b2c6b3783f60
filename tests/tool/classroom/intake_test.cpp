#include "class_fixture.hpp"
#include "intake/layouts.hpp"

namespace course::tool {
namespace {

using testing::Pair;

class Intake : public ClassTest {
 protected:
  std::vector<Submission> read(const std::string& path = "class") const {
    return read_class(julia, here / path);
  }

  Strings students(const std::string& path = "class") const {
    Strings names;
    for (const Submission& each : read(path)) {
      names.push_back(each.who.student + (each.who.is_late ? " late" : ""));
    }
    return names;
  }
};

TEST_F(Intake, TheThreeLayoutsGiveTheSameFilesZippedOrNot) {
  const auto files_by_number = [&](const std::string& path) {
    std::map<std::string, Files> files;
    for (const Submission& each : read(path)) {
      files[each.who.student.substr(each.who.student.size() - 4)] = each.tasks;
    }
    return files;
  };
  put_all("reference", make_sample_class(root, julia, {Layout::folders, 100}).files);
  const auto reference = files_by_number("reference");
  ASSERT_EQ(reference.size(), 100U);
  EXPECT_EQ(reference.at("1007"), reference.at("1000")) << "odd names and encodings";
  for (const Layout layout : {Layout::folders, Layout::canvas, Layout::moodle}) {
    const std::string name = "class" + std::to_string(static_cast<int>(layout));
    const Contents files = make_sample_class(root, julia, {layout, 100}).files;
    put_all(name + "/download", files);
    EXPECT_EQ(files_by_number(name + "/download"), reference);
    EXPECT_EQ(files_by_number(name), reference) << "in a folder of its own";
    if (!has_libarchive) continue;
    put_zip(name + ".zip", files);
    EXPECT_EQ(files_by_number(name + ".zip"), reference);
    EXPECT_EQ(students(name + ".zip"), students(name));
  }
}

TEST_F(Intake, ReadsCanvasNames) {
  put("class/doejane_LATE_12_900_render-2.cu", "a");
  put("class/doejane_12_901_timing.cu", "b");
  put("class/_13_902_render.cu", "c");
  put("class/LATE_anon_Xy3_903_render.cu", "d");
  put("class/roe_14_904_lab_2_3_render.cu", "e");
  put("class/by e-mail/render.cu", "f");
  EXPECT_THAT(students(),
              ElementsAre("_13", "anon_Xy3 late", "by e-mail", "doejane_12 late", "roe_14"));
  EXPECT_THAT(read()[3].tasks, ElementsAre(Pair("render.cu", "a"), Pair("timing.cu", "b")));
  EXPECT_THAT(read()[4].doubts.at("render.cu"), HasSubstr("lab_2_3_render.cu"));
}

TEST_F(Intake, TellsCanvasNamesFromOthers) {
  put("class/doe_LATE_21_text.html", "");
  put("class/roe_22_link.html", "");
  put("class/roe_22/render.cu", "fetched by the instructor");
  EXPECT_THAT(students(), ElementsAre("doe_21 late", "roe_22"));
  EXPECT_THAT(read()[0].doubts.at("render.cu"), HasSubstr("text.html"));
  EXPECT_EQ(read()[1].who.number, "22");
  for (const char* name : {"a_2027_01_lab.cu", "a_2027_02_lab.cu"}) {
    put(fs::path("plain") / name, "");
  }
  EXPECT_EQ(students("plain").size(), 2U);
}

TEST_F(Intake, ReadsMoodleNames) {
  put("class/Jane Doe_7_assignsubmission_file_render.cu", "a");
  put("class/Jane Doe_7_assignsubmission_onlinetext_onlinetext.html", "");
  put("class/Jane Doe_8_assignsubmission_file/deep/er/render.cu", "b");
  EXPECT_THAT(students(), ElementsAre("Jane Doe_7", "Jane Doe_8"));
  EXPECT_THAT(read()[0].tasks, ElementsAre(Pair("render.cu", "a")));
  EXPECT_EQ(find_student(read(), "8", "here").who.student, "Jane Doe_8");
  EXPECT_THAT([&] { find_student(read(), "jane doe", "here"); },
              fails_with(exit_usage, "could be any of Jane Doe_7, Jane Doe_8"));
}

TEST_F(Intake, TellsAClassFromOneStudent) {
  put("one/a/first/render.cu", "a");
  put("one/a/second/timing.cu", "b");
  EXPECT_THAT(students("one"), ElementsAre("a"));
  for (const char* file : {"a/render.cu", "b/render.cu"}) {
    put(fs::path("class/02-julia") / file, file);
  }
  EXPECT_THAT(students(), ElementsAre("a", "b"));
  put("class/02-julia/render.cu", "a stray");
  EXPECT_THAT(students("class/02-julia"), ElementsAre("a", "b", "render.cu"));
  put("moodle/. Single_7_assignsubmission_file/render.cu", "");
  put("moodle/._. Single_7_assignsubmission_file", "");
  EXPECT_THAT(students("moodle"), ElementsAre(". Single_7"));
}

TEST_F(Intake, SaysSoWhereTwoFilesCouldBeTheAnswer) {
  put("class/a/render.cu", "one");
  put("class/a/render (1).cu", "another");
  put("class/a/timing.cu", "same\n");
  put("class/a/old/Timing-1.cu", "same\r\n");
  put("class/a/colour.cuh", "course::not_started();");
  put("class/a/colour copy.cuh", "started");
  const Submission only = read().at(0);
  EXPECT_EQ(only.doubts.at("render.cu"),
            "These differ, and any could be render.cu: render (1).cu, render.cu.");
  EXPECT_THAT(only.tasks, ElementsAre(Pair("colour.cuh", "started"), Pair("timing.cu", "same\n")));
}

TEST_F(Intake, AStarterBesideTheRealAnswerIsNoSilentZero) {
  const std::string starter = "course::not_started();";
  for (const char* student : {"a", "b", "c", "d"}) {
    put(fs::path("class") / student / "render.cu", starter);
  }
  put("class/a/render_final.cu", "");
  put("class/b/mine.cu", "");
  put("class/c/render.cu.docx", "");
  for (const Task& task : julia.tasks) {
    put("class/d/" + task.file, task.name == "timing" ? "started" : starter);
  }
  put("class/d/experiment.cu", "");
  put("class/e/build/render.cu", "started");
  put("class/f/solutions/02-julia/render.cu", "started");
  const std::vector<Submission> all = read();
  EXPECT_THAT(
      all[0].doubts,
      ElementsAre(Pair("render.cu",
                       "render.cu is not started, but its answer may be in render_final.cu.")));
  EXPECT_THAT(all[1].doubts.at("render.cu"), HasSubstr("mine.cu"));
  EXPECT_THAT(all[2].doubts.at("render.cu"), HasSubstr("render.cu.docx"));
  EXPECT_THAT(all[3].doubts, IsEmpty());
  EXPECT_THAT(all[3].notes, ElementsAre("Not graded: experiment.cu."));
  EXPECT_EQ(all[4].tasks.size() + all[5].tasks.size(), 2U);
}

TEST_F(Intake, LosesNoWrittenAnswers) {
  put("class/a/answers.md", "caf\xE9");
  put("class/a/answers (1).md", "other");
  put("class/a/answers.pdf", "");
  EXPECT_THAT(read()[0].written, AllOf(HasSubstr("café"), HasSubstr("other")));
  EXPECT_THAT(read()[0].notes, testing::Contains(HasSubstr("answers.pdf")));
}

TEST_F(Intake, TakesOneLabFromAWholeCopyOfTheCourse) {
  put("class/a/labs/02-julia/render.cu", "mine");
  put("class/a/labs/02-julia/answers.md", "my words");
  put("class/a/labs/01-device-variables/answers.md", "other words");
  put("class/a/labs/01-device-variables/fill.cu", "other lab");
  put("class/a/solutions/02-julia/timing.cu", "published");
  put("class/a/build/course/work/render.cu", "stale");
  const Submission only = read().at(0);
  EXPECT_THAT(only.tasks, ElementsAre(Pair("render.cu", "mine")));
  EXPECT_EQ(only.written, "my words");
  EXPECT_THAT(only.doubts, IsEmpty());
  EXPECT_THAT(students("class/a"), ElementsAre("a"));
}

TEST_F(Intake, FollowsNoLinkOfAStudents) {
  put("class/a/render.cu", "a's work");
  fs::create_directories(here / "class/b");
  fs::create_symlink("../a/render.cu", here / "class/b/render.cu");
  fs::create_directory_symlink("../a", here / "class/b/more");
  EXPECT_THAT(read()[1].tasks, IsEmpty());
  EXPECT_THAT(read()[1].doubts.at("render.cu"), HasSubstr("is a link"));
}

TEST_F(Intake, GivesEverySubmissionARow) {
  put("class/binary/render.cu", std::string("\0\1", 2));
  put("class/huge/render.cu", std::string((1 << 20) + 1, ' '));
  put("class/loose.cu", "whose?");
  put("class/notes.txt", "the instructor's");
  fs::create_directories(here / "class/nothing");
  EXPECT_THAT(students(), ElementsAre("binary", "huge", "loose.cu", "nothing"));
  EXPECT_EQ(read()[0].doubts.at("render.cu"), "render.cu is not text.");
  EXPECT_THAT(read()[1].doubts.at("render.cu"), HasSubstr("over the limit of 1 MiB"));
  EXPECT_THAT(read()[2].doubts.at("render.cu"), HasSubstr("may be in loose.cu"));
  EXPECT_THAT(read()[3].notes, ElementsAre("It holds no file."));
}

TEST_F(Intake, ReadsArchivesUnderLimits) {
  if (!has_libarchive) GTEST_SKIP() << "libarchive is not installed";
  put_zip("inner.zip", {{"02-julia/render.cu", {"deep"}}});
  put_zip("class/nested.zip", {{"lab/inner.zip", {text("inner.zip")}}});
  put("class/cut.zip", text("inner.zip").substr(0, 60));
  put("work/render.cu", "outside");
  ASSERT_TRUE(shell("ln -s render.cu timing.cu && tar czf ../class/link.tar.gz timing.cu && "
                    "tar cPf ../class/escape.tar ../work/render.cu && "
                    "truncate -s 5G vast && tar cSf ../class/vast.tar render.cu vast",
                    "work")
                  .succeeded());
  EXPECT_THAT(students(), ElementsAre("cut", "escape", "link", "nested", "vast"));
  const std::vector<Submission> all = read();
  EXPECT_THAT(all[0].doubts.at("render.cu"), HasSubstr("cut.zip, which cannot be opened"));
  EXPECT_THAT(all[1].tasks, IsEmpty());
  EXPECT_THAT(all[2].doubts.at("timing.cu"), HasSubstr("is a link"));
  EXPECT_THAT(all[3].tasks, ElementsAre(Pair("render.cu", "deep")));
  EXPECT_THAT(all[4].doubts.at("render.cu"), HasSubstr("unpacks to more than the limit"));
  EXPECT_THAT([&] { read("class/cut.zip"); }, fails_with(exit_usage, "cannot read"));
}

TEST_F(Intake, NamesAClassThatIsNotThere) {
  EXPECT_THAT([&] { read("nowhere"); }, fails_with(exit_usage, "nowhere: no such file or folder"));
  EXPECT_THAT([&] { read("answers"); }, fails_with(exit_usage, "holds no submission"));
}

}  // namespace
}  // namespace course::tool
