#include "sample_class.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/class_run.hpp"
#include "labs/starter.hpp"
#include "term/sheet.hpp"

namespace course::tool {
namespace {

enum Kind { right, partly, untouched, broken, crashing, looping, printing, odd, unknown, empty };

const Strings kind_names{"right",   "partly",   "untouched", "broken",  "crashing",
                         "looping", "printing", "odd",       "unknown", "empty"};
const Strings family_names{"Sample", "Müster", "O'Example", "例", "Пример", "van der Test", "مثال"};

struct Attempt {
  Files files;
  Strings lost = {};  ///< Tasks that earn nothing, and so neither do those that need them.
  std::string status = "graded";
};

/// A task that no other needs, so that a fault in it stays there.
const Task& loose_end(const Lab& lab, std::size_t turn) {
  std::vector<const Task*> tasks;
  for (const Task& task : lab.tasks) {
    const auto needs_it = [&](const Task& other) { return contains(other.needs, task.name); };
    if (std::ranges::none_of(lab.tasks, needs_it)) tasks.push_back(&task);
  }
  return *tasks[turn % tasks.size()];
}

/// The solutions are plain ASCII.
std::string as_utf16(const std::string& text) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : text) bytes += {letter, '\0'};
  return bytes;
}

Files under_odd_names(const Files& files, std::size_t turn) {
  Files renamed{{"__MACOSX/._notes.cu", std::string("\0\5\26\7", 4)}};
  for (const auto& [name, text] : files) {
    const std::string stem = fs::path(name).stem(), ending = fs::path(name).extension();
    std::string capital = name;
    capital.front() = static_cast<char>(std::toupper(capital.front()));
    switch (turn++ % 4) {
      case 0: renamed["my lab/" + capital] = replace_all(text, "\n", "\r\n"); break;
      case 1: renamed[fmt::format("{} (1){}", stem, ending)] = "\xEF\xBB\xBF" + text; break;
      case 2: renamed[fmt::format("{}-1{}", stem, ending)] = as_utf16(text); break;
      default: renamed[name + ".txt"] = text;
    }
  }
  return renamed;
}

Attempt do_work(const Lab& lab, const Files& solutions, Kind kind, std::size_t turn) {
  Attempt work{solutions};
  const auto leave = [&](const Task& task, const std::string& in_place_of_stub) {
    const std::string starter = make_starter(work.files.at(task.file), task.file);
    work.files[task.file] =
        "#include <cstdio>\n" + replace_all(starter, "course::not_started();", in_place_of_stub);
    work.lost.push_back(task.name);
  };
  const Task& any = lab.tasks[turn % lab.tasks.size()];
  const Task& last = loose_end(lab, turn);
  if (kind == partly) leave(any, "course::not_started();");
  if (kind == broken) leave(last, "undeclared();");
  if (kind == crashing) leave(last, "*reinterpret_cast<volatile int*>(8) = 1;");
  if (kind == looping) leave(last, "for (volatile int i = 0;; i = 1) {}");
  if (kind == printing) {
    leave(last, R"(for (;;) printf("<b>still going, and going, and going</b>\n");)");
  }
  if (kind == untouched || kind == empty) {
    for (const Task& task : lab.tasks) leave(task, "course::not_started();");
  }
  if (kind == odd) work.files = under_odd_names(work.files, turn);
  if (kind == unknown) {
    work.files["final version.cu"] = work.files.extract(last.file).mapped();
    work.lost = {last.name};
    work.status = "needs-review";
  }
  if (kind == empty) work = {{{"notes.txt", ""}}, work.lost, "empty"};
  return work;
}

std::string expected_row(const Lab& lab, const std::string& student, const Attempt& work) {
  int score = 0, extra_credit = 0;
  for (const Task& task : lab.tasks) {
    const auto is_lost = [&](const std::string& name) { return contains(work.lost, name); };
    if (is_lost(task.name) || std::ranges::any_of(task.needs, is_lost)) continue;
    (task.is_challenge ? extra_credit : score) += task.points();
  }
  return fmt::format("{},{},{},{}", student, score, extra_credit, work.status);
}

/// Adds the files as `layout` has them, and returns the student's name in grades.csv.
std::string hand_in(Layout layout, const std::string& name, std::size_t index, const Files& files,
                    Contents& all) {
  const std::string number = std::to_string(1000 + index);
  std::string student = name + "_" + number;
  if (layout == Layout::canvas) student = lower_case(replace_all(name, " ", "")) + "_" + number;
  for (const auto& [file, text] : files) {
    const std::string flat = fs::path(file).filename();
    std::string path = fs::path(student) / file;
    if (layout == Layout::canvas) {
      if (flat.starts_with('.')) continue;
      const std::string late = index % 7 == 3 ? "_LATE_" : "_";
      path = fmt::format("{}_{}_{}", replace_all(student, "_", late), 50'000 + all.size(), flat);
    } else if (layout == Layout::moodle) {
      path = fmt::format("{}_assignsubmission_file{}/{}", student, index % 2 == 0 ? "_" : "", file);
    }
    all[path] = {text};
  }
  return student;
}

}  // namespace

SampleClass make_sample_class(const fs::path& root, const Lab& lab, const SampleOrder& order) {
  const std::string questions = read_file(root / "labs" / lab.name / written_answers);
  SampleClass sample;
  for (std::size_t i = 0; i < order.size; ++i) {
    const Kind kind = order.is_all_right ? right : static_cast<Kind>(i % kind_names.size());
    Files solutions = read_solutions(root, lab);
    if (order.is_distinct) {
      for (auto& [file, text] : solutions) text += fmt::format("// Student {}\n", i);
    }
    Attempt work = do_work(lab, solutions, kind, i / kind_names.size());
    if (kind != empty) {
      work.files[written_answers] =
          replace_all(questions, "\n## 2", "\nBecause 1 < 2, I think.\n\n## 2");
    }
    const std::string name = family_names[i % family_names.size()] + " " + kind_names[kind];
    sample.expected.push_back(
        expected_row(lab, hand_in(order.layout, name, i, work.files, sample.files), work));
  }
  std::ranges::sort(sample.expected);
  return sample;
}

Strings rows_of_grades(const fs::path& file) {
  const Sheet sheet(read_file(file), file);
  Strings rows;
  for (std::size_t row = 1; row < sheet.row_count(); ++row) {
    rows.push_back(join(
        {sheet.cell(row, 0), sheet.cell(row, 1), sheet.cell(row, 3), sheet.cell(row, 4)}, ","));
  }
  return rows;
}

}  // namespace course::tool
