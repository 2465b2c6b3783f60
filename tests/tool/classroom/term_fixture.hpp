/// @file
/// Takes a class through all of `grade` but the compiler: a task passes if its file says "right".
#pragma once

#include <algorithm>

#include "class_fixture.hpp"
#include "commands/grade_input.hpp"
#include "intake/archive.hpp"
#include "labs/starter.hpp"

namespace course::tool {

inline const std::string stub = "course::not_started();";

/// Each student's total, or else their status.
using Marks = std::map<std::string, std::string>;

class TermTest : public ClassTest {
 protected:
  void SetUp() override {
    if (!has_libarchive) GTEST_SKIP() << "libarchive is not installed";
    options.path = here / "class";
  }

  /// The Julia lab's files, of which the first `right` pass: 0 to 4 earn 0, 15, 30, 75 and 100.
  Files work(std::size_t right, const std::string& folder = "",
             const std::string& rest = stub) const {
    Files files;
    for (const Task& task : julia.tasks)
      files[folder + task.file] = files.size() < right ? "right" : rest;
    return files;
  }

  /// `prefix` is a folder with its slash, or the front of a service's name.
  void hand_in(const std::string& prefix, const Files& files) const {
    for (const auto& [name, bytes] : files) put(fs::path("class") / (prefix + name), bytes);
  }

  void use_roster(const std::string& sheet) {
    put("roster.csv", sheet);
    options.roster = here / "roster.csv";
  }

  void use_gradebook(const std::string& sheet) {
    put("sheet.csv", sheet);
    options.gradebook = here / "sheet.csv";
  }

  LabResult verdict_on(const Files& files) const {
    LabResult verdict{&julia, {Author::other, ""}, {}};
    const auto says_right = [&](const std::string& name) {
      const auto file = files.find(julia.task(name).file);
      return file != files.end() && file->second.starts_with("right");
    };
    for (const Task& task : julia.tasks) {
      const bool passes = says_right(task.name) && std::ranges::all_of(task.needs, says_right);
      TaskResult& result =
          verdict.tasks.emplace_back(&task, passes ? Status::passed : Status::failed);
      for (const Group& group : task.groups)
        result.groups.push_back({&group, Verdict{result.status}});
    }
    return verdict;
  }

  Marks run() {
    testing::internal::CaptureStderr();
    const std::shared_ptr<void> restore(
        nullptr, [&](void*) { said = testing::internal::GetCapturedStderr(); });
    standings.clear();
    input.emplace(options, root, julia, here / "out");
    make_folders(here / "out/.state");
    for (const auto& [file, bytes] : input->to_write) write_file(file, bytes);
    input->record.replace_outputs({});
    standings = make_standings(input->submissions, input->decisions);
    for (Standing& each : standings) each.receive(verdict_on(each.submission().tasks));
    idle_overrides = hold_for_idle_overrides(standings);
    Marks marks;
    std::vector<Mark> all;
    for (const Standing& each : standings)
      marks[each.who().student] = all.emplace_back(each.mark()).text;
    input->record.finish(input->submissions, all);
    return marks;
  }

  /// Runs it on another class, as if for the first time.
  void start_again() {
    for (const char* folder : {"class", "out"}) fs::remove_all(here / folder);
    options = {.path = here / "class"};
  }

  void expect_refusal(const std::string& words) {
    EXPECT_THAT([&] { run(); }, fails_with(exit_usage, words));
  }

  const Standing& standing(const std::string& student) const {
    return standings.at(find_students(input->submissions, student, "the test").at(0));
  }

  const Submission& submission(const std::string& student) const {
    return standing(student).submission();
  }
  std::string holds(const std::string& student) const {
    return join(standing(student).holds(), " ");
  }

  static inline const std::string review = "needs-review";
  GradeOptions options{};
  std::optional<ClassInput> input;
  std::vector<Standing> standings;
  Strings idle_overrides;
  std::string said;
  ClassFacts facts{.lab = &julia,
                   .templates = root / "tools/instructor/templates/pages",
                   .toolkit = "13.0.88",
                   .seed = 271828,
                   .questions = read_questions(root, julia)};
};

}  // namespace course::tool
