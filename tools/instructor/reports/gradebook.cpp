#include "reports/gradebook.hpp"

#include <fmt/format.h>

#include <regex>

#include "system/error.hpp"

namespace course::tool {
namespace {

Sheet read_sheet(const fs::path& file) {
  const std::string text = read_file(file);
  if (text.find('\0') != std::string::npos) {
    throw Error(exit_usage,
                file.string() + " is not CSV in UTF-8. Use the file as it was exported");
  }
  return {text, file};
}

/// Moodle shows the cell as HTML.
std::string feedback_line(const Standing& standing) {
  Strings parts;
  for (const TaskResult& task : standing.result().tasks) {
    const Override* const given = standing.override_of(task);
    std::string remark = given != nullptr ? escaped_for_html(given->reason) : in_words(task.status);
    remark = remark.empty() || remark == "passed" ? "" : fmt::format(" ({})", remark);
    parts.push_back(fmt::format("{} {}/{}{}", task.task->name, format_points(standing.score(task)),
                                task.task->points(), remark));
  }
  return fmt::format("Score {}/{}, extra credit {}: {}.", format_points(standing.score()),
                     standing.result().lab->points(), format_points(standing.extra_credit()),
                     join(parts, ", "));
}

/// What the instructor has written in a cell, before or after an earlier `feedback_line`.
std::string without_feedback_line(const std::string& cell) {
  static const std::string task = R"([\w-]+ [\d.]+/\d+( \([\s\S]*?\))?)";
  static const std::regex line(R"( ?Score [\d.]+/\d+, extra credit [\d.]+: ()" + task + ", )*" +
                               task + "\\.");
  return std::regex_replace(cell, line, "");
}

}  // namespace

Gradebook::Gradebook(const fs::path& file, const Lab& lab, const std::string& column)
    : sheet_(read_sheet(file)), form_(read_form(sheet_, lab, column)) {}

Strings Gradebook::fill(const std::vector<Standing>& standings) {
  std::map<const GradebookRow*, std::vector<const Standing*>> claims;
  Strings unmatched, unsettled, absent, kept, replaced;
  for (const Standing& standing : standings) {
    const auto rows = rows_of(standing.who());
    if (rows.size() == 1) {
      claims[rows.front()].push_back(&standing);
    } else {
      unmatched.push_back(standing.who().student + (rows.empty() ? "" : " (several rows fit)"));
    }
  }
  int filled = 0;
  for (const GradebookRow& row : form_.rows) {
    const std::vector<const Standing*>& students = claims[&row];
    if (students.empty()) absent.push_back(row.name);
    const std::string earlier = sheet_.cell(row.index, form_.grade_column);
    const std::optional<double> earlier_grade = parse_decimal(earlier);
    // Such as EX, for excused.
    const bool has_word = !earlier_grade && !earlier.empty() && earlier != "-";
    for (const Standing* standing : students) {
      if (students.size() > 1) {
        unmatched.push_back(standing->who().student + " (another submission fits the same row)");
      } else if (!standing->is_final()) {
        unsettled.push_back(standing->who().student);
      } else if (row.is_locked || has_word) {
        kept.push_back(row.name + " (" + (has_word ? earlier : "locked") + ")");
      } else {
        fill_row(row, *standing);
        const std::string grade = sheet_.cell(row.index, form_.grade_column);
        if (earlier_grade && earlier_grade != parse_decimal(grade)) {
          replaced.push_back(fmt::format("{} ({} is now {})", row.name, earlier, grade));
        }
        ++filled;
      }
    }
  }
  Strings lines{fmt::format("Filled in {} of {} rows under \"{}\", out of {}.", filled,
                            form_.rows.size(), sheet_.cell(0, form_.grade_column), form_.maximum)};
  const auto list = [&](const std::string& heading, const Strings& names) {
    if (!names.empty()) lines.push_back("  " + heading + ": " + join(names, "; "));
  };
  list("REPLACED a grade that was there", replaced);
  list("Left as it was", kept);
  list("Not settled, so not filled in", unsettled);
  list("Matched no row", unmatched);
  list("Rows with no submission", absent);
  return lines;
}

/// A number means something only to the service that gave it out.
std::vector<const GradebookRow*> Gradebook::rows_of(const Identity& who) const {
  std::vector<const GradebookRow*> rows;
  for (const GradebookRow& row : form_.rows) {
    const bool fits = who.origin == form_.service
                          ? row.number == who.number
                          : !who.name.empty() && contains(row.aliases, lower_case(who.name));
    if (fits) rows.push_back(&row);
  }
  return rows;
}

void Gradebook::fill_row(const GradebookRow& row, const Standing& standing) {
  const double share =
      (standing.score() + standing.extra_credit()) / standing.result().lab->points();
  std::string grade = format_points(std::min(share, 1.0) * *parse_decimal(form_.maximum));
  if (form_.maximum.find(',') != std::string::npos) grade = replace_all(grade, ".", ",");
  sheet_.set(row.index, form_.grade_column, grade);
  if (!form_.feedback_column) return;
  const std::string own = without_feedback_line(sheet_.cell(row.index, *form_.feedback_column));
  sheet_.set(row.index, *form_.feedback_column, trim(own + " " + feedback_line(standing)));
}

}  // namespace course::tool
