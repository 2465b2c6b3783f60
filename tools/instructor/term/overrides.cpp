// Reads overrides.csv: scores that replace the autograder's.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "intake/encoding.hpp"
#include "system/error.hpp"
#include "term/decisions.hpp"

namespace course::tool {

void Decider::read_overrides(const fs::path& file) {
  const std::string text = fs::exists(file) ? read_prose(file) : "";
  if (trim(normalise(text)).empty()) return;
  const Sheet sheet(text, file, {"student", "task", "score", "reason"});
  const auto column = [&](const std::string& heading) {
    const std::optional<std::size_t> found = sheet.column({heading});
    sheet.require(
        0, found.has_value(),
        "no column is headed " + heading + ". The headings must be " + trim(overrides_headings));
    return found;
  };
  const auto students = column("student"), tasks = column("task");
  const auto scores = column("score"), reasons = column("reason");

  std::set<std::pair<std::size_t, std::string>> seen;
  for (std::size_t row = 1; row < sheet.row_count(); ++row) {
    if (sheet.is_blank(row)) continue;
    sheet.require_fit(row);
    const auto named = find_students(submissions_, sheet.cell(row, students), sheet.place(row));
    const Task* task = nullptr;
    try {
      if (sheet.cell(row, tasks) != all_in_doubt) task = &lab_.task(sheet.cell(row, tasks));
    } catch (const Error& error) {
      sheet.require(row, false, error.what());
    }
    const std::string name = task != nullptr ? task->name : all_in_doubt;
    const std::optional<double> score = parse_decimal(sheet.cell(row, scores));
    sheet.require(row, task != nullptr || score == 0.0, "the score for * must be 0");
    const int most = task != nullptr ? task->points() : 0;
    sheet.require(row, score && *score >= 0 && *score <= most,
                  fmt::format("the score of {} must be a number from 0 to {}, not '{}'", name, most,
                              sheet.cell(row, scores)));
    const Override given{*score, sheet.cell(row, reasons), sheet.place(row)};
    const auto version = [&](const Submission& work) {
      return task != nullptr ? work.version_of(lab_, *task) : work.version_of_code(lab_);
    };
    const auto is_there = [&](std::size_t i) { return !submissions_[i].is_missing; };
    const bool is_for_those_there = std::ranges::any_of(named, is_there);
    for (const std::size_t i : named) {
      if (is_for_those_there && !is_there(i)) continue;
      sheet.require(
          row, seen.emplace(i, name).second,
          "an earlier line already gives " + submissions_[i].who.student + " a score for " + name);
      const std::string line = fmt::format("override {} {} {}", name, given.score, given.reason);
      if (still_applies(i, line, given.place, version)) decisions[i].overrides[name] = given;
    }
  }
}

}  // namespace course::tool
