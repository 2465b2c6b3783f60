// Reads written.csv, the sheet in which the instructor marks the written answers, and adds its
// rows.

#include <fmt/format.h>

#include <algorithm>

#include "intake/encoding.hpp"
#include "intake/words.hpp"
#include "term/decisions.hpp"

namespace course::tool {
namespace {

/// It begins with a letter, so that no spreadsheet takes it for a number.
std::string version_cell(const Submission& submission) {
  return "v" + submission.version_of_written().substr(8);
}

/// Adds the column if the sheet lacks it.
std::size_t column_of(Sheet& sheet, const Question& question) {
  for (std::size_t column = 0; column < sheet.width(0); ++column) {
    Strings words = words_of(sheet.cell(0, column));
    std::erase_if(words, [](const std::string& word) { return word == "q" || word == "question"; });
    if (!words.empty() && words.front() == question.number) return column;
  }
  sheet.set(0, sheet.width(0), fmt::format("Q{} (of {})", question.number, question.points));
  return sheet.width(0) - 1;
}

std::size_t column_of(Sheet& sheet, const std::string& heading) {
  if (!sheet.column({heading})) sheet.set(0, sheet.width(0), heading);
  return *sheet.column({heading});
}

WrittenMarks marks_in(Sheet& sheet, std::size_t row, const Questions& questions) {
  WrittenMarks given{.comment = sheet.cell(row, sheet.column({"comment"}))};
  for (const Question& question : questions.all) {
    if (question.points == 0) continue;
    const std::string cell = sheet.cell(row, column_of(sheet, question));
    if (cell.empty()) continue;
    const std::optional<double> mark = parse_decimal(cell);
    sheet.require(row, mark && *mark >= 0 && *mark <= question.points,
                  fmt::format("the mark for question {} must be a number from 0 to {}, not '{}'",
                              question.number, question.points, cell));
    given.marks[question.number] = *mark;
  }
  return given;
}

void add_up(const Questions& questions, const Submission& submission, Decisions& decisions) {
  WrittenMarks& written = decisions.written;
  Strings unmarked;
  double sum = 0;
  for (const Question& question : questions.all) {
    if (!question.is_counted || question.points == 0) continue;
    const auto mark = written.marks.find(question.number);
    if (mark != written.marks.end()) sum += mark->second;
    if (mark == written.marks.end()) unmarked.push_back(question.number);
  }
  written.share = sum / std::max(questions.points(), 1);
  if (unmarked.empty() || !questions.were_tried_in(submission)) return;
  written.share.reset();
  if (written.weight == 0 || submission.who.is_stray) return;
  decisions.holds.push_back("written.csv has no mark for question " + join(unmarked, ", ") + ".");
}

/// The group's name if all of its members have these answers, or else the student's.
std::string row_name(const std::vector<Submission>& submissions, const Submission& own) {
  if (own.who.group.empty()) return own.who.student;
  const std::vector<std::size_t> members = students_called(submissions, own.who.group);
  const auto has_same = [&](std::size_t i) {
    return version_cell(submissions[i]) == version_cell(own);
  };
  const bool is_shared = members.size() > 1 && std::ranges::all_of(members, has_same);
  return is_shared ? own.who.group : own.who.student;
}

}  // namespace

std::optional<std::string> Decider::read_written_marks(const fs::path& file,
                                                       const Questions& questions, double weight) {
  const std::string text = fs::exists(file) ? read_prose(file) : "";
  // Excel needs the byte-order mark to read UTF-8.
  const std::string mark = text.starts_with("\xEF\xBB\xBF") ? "" : "\xEF\xBB\xBF";
  Sheet sheet(trim(normalise(text)).empty() ? "\xEF\xBB\xBFstudent,version\n" : mark + text, file,
              {"student", "version", "comment"});
  const auto students = sheet.column({"student"});
  sheet.require(0, students.has_value(), "no column is headed student");
  for (std::size_t row = 1; row < sheet.row_count(); ++row) sheet.require_fit(row);
  for (const Question& question : questions.all) {
    if (question.points > 0) column_of(sheet, question);
  }
  column_of(sheet, "comment");
  const std::size_t versions = column_of(sheet, "version");

  std::vector<bool> has_row(submissions_.size());
  for (std::size_t row = 1; row < sheet.row_count(); ++row) {
    const WrittenMarks given = marks_in(sheet, row, questions);
    const std::string name = sheet.cell(row, students);
    // A row with a version was written here, for somebody who may have left since.
    const bool may_be_old = given.marks.empty() || !sheet.cell(row, versions).empty();
    for (const std::size_t i : may_be_old ? students_called(submissions_, name)
                                          : find_students(submissions_, name, sheet.place(row))) {
      std::string version = lower_case(sheet.cell(row, versions));
      if (version.empty())
        version = record_.version_judged(submissions_[i], "written", version_cell);
      if (version != version_cell(submissions_[i])) continue;
      has_row[i] = true;
      WrittenMarks& own = decisions[i].written;
      for (const auto& [number, points] : given.marks) {
        sheet.require(row, own.marks.try_emplace(number, points).second,
                      "an earlier row already marks question " + number + " of " +
                          submissions_[i].who.student);
      }
      own.comment = trim(own.comment + " " + given.comment);
    }
  }

  bool has_grown = false;
  for (std::size_t i = 0; i < submissions_.size(); ++i) {
    const Submission& submission = submissions_[i];
    decisions[i].written.weight = weight;
    const std::string& name = decisions[i].written.row_name = row_name(submissions_, submission);
    add_up(questions, submission, decisions[i]);
    if (has_row[i] || submission.who.is_stray || !questions.were_tried_in(submission)) continue;
    sheet.set(sheet.row_count(), *students, inert(name));
    sheet.set(sheet.row_count() - 1, versions, version_cell(submission));
    for (const std::size_t member : students_called(submissions_, name)) has_row[member] = true;
    has_grown = true;
  }
  return has_grown || text.empty() ? std::optional(sheet.text()) : std::nullopt;
}

}  // namespace course::tool
