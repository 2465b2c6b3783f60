// Finds its way around a sheet that Canvas or Moodle has exported.

#include <algorithm>
#include <regex>

#include "reports/gradebook.hpp"
#include "system/error.hpp"

namespace course::tool {
namespace {

using Columns = std::vector<std::size_t>;

template <typename Test>
Columns columns_where(const Sheet& sheet, Test holds) {
  Columns columns;
  for (std::size_t column = 0; column < sheet.width(0); ++column) {
    if (holds(column)) columns.push_back(column);
  }
  return columns;
}

Columns columns_matching(const Sheet& sheet, const Columns& among, const std::regex& pattern) {
  return columns_where(sheet, [&](std::size_t column) {
    return std::ranges::count(among, column) > 0 &&
           std::regex_search(lower_case(sheet.cell(0, column)), pattern);
  });
}

/// The only one of `chosen`, or else an error that lists `all`.
std::size_t only_column(const Sheet& sheet, const Columns& chosen, const Columns& all) {
  if (chosen.size() == 1) return chosen.front();
  Strings headings;
  for (const std::size_t column : chosen.empty() ? all : chosen) {
    headings.push_back(sheet.cell(0, column));
  }
  throw Error(exit_usage, sheet.place(0) + ": say with --column which one takes the grade: " +
                              join(headings, "; "));
}

std::size_t named_column(const Sheet& sheet, const std::string& wanted) {
  if (const auto exact = sheet.column(wanted)) return *exact;
  const Columns chosen = columns_where(sheet, [&](std::size_t column) {
    return lower_case(sheet.cell(0, column)).find(lower_case(wanted)) != std::string::npos;
  });
  return only_column(sheet, chosen, columns_where(sheet, [](std::size_t) { return true; }));
}

/// An assignment's heading is "Title (id)".
std::size_t canvas_column(const Sheet& sheet, const Lab& lab) {
  const Columns all = columns_where(sheet, [](std::size_t) { return true; });
  const Columns assignments = columns_matching(sheet, all, std::regex(R"(\(\d+\)$)"));
  if (assignments.empty()) {
    throw Error(exit_usage, sheet.place(0) + ": no column is an assignment's");
  }
  const std::string any_lab = R"(\blab\W{0,3}0?)";
  const std::string number = lab.number();
  const Columns named =
      columns_matching(sheet, assignments,
                       std::regex("\\b" + replace_all(lab.short_name(), "-", ".") + "\\b|" +
                                  any_lab + number + R"(\b(?!\)$))"));
  // The only assignment will do, unless it is another lab's.
  const bool is_any =
      named.empty() &&
      columns_matching(sheet, assignments, std::regex(any_lab + R"(\d+\b(?!\)$))")).empty();
  return only_column(sheet, is_any ? assignments : named, assignments);
}

/// The rows above the students, such as Points Possible, have no ID.
GradebookForm canvas_form(const Sheet& sheet, const Lab& lab, const std::string& column) {
  GradebookForm form{Origin::canvas,
                     column.empty() ? canvas_column(sheet, lab) : named_column(sheet, column)};
  const std::size_t ids = *sheet.column("ID");
  for (std::size_t row = 1; row < sheet.row_count(); ++row) {
    const std::string id = sheet.cell(row, ids);
    if (lower_case(sheet.cell(row, sheet.column("Student").value_or(0))) == "points possible") {
      form.maximum = sheet.cell(row, form.grade_column);
    }
    if (id.empty()) continue;
    GradebookRow& student = form.rows.emplace_back(row, sheet.cell(row, 0), id, Strings{id});
    for (const char* heading : {"Student", "SIS User ID", "SIS Login ID"}) {
      if (const auto found = sheet.column(heading)) {
        student.aliases.push_back(sheet.cell(row, *found));
      }
    }
  }
  return form;
}

/// "Participant 17", in any language.
std::string participant_in(const std::string& cell) {
  const std::size_t last_word = cell.find_last_not_of("0123456789");
  return last_word == std::string::npos ? "" : cell.substr(last_word + 1);
}

/// Headings are in the instructor's language, but the order is fixed: the grade comes just before
/// the maximum, which is the same in every row, and any feedback comes last.
GradebookForm moodle_form(const Sheet& sheet, const std::string& column) {
  GradebookForm form{Origin::moodle};
  for (std::size_t row = 1; row < sheet.row_count(); ++row) {
    const std::string number = participant_in(sheet.cell(row, 0));
    if (!number.empty()) form.rows.push_back({row, sheet.cell(row, 1), number, {}});
  }
  const auto in_every_row = [&](std::size_t index, auto holds) {
    return std::ranges::all_of(
        form.rows, [&](const auto& row) { return holds(sheet.cell(row.index, index)); });
  };
  const std::size_t first = form.rows.front().index;
  const Columns maxima = columns_where(sheet, [&](std::size_t index) {
    return in_every_row(index, [&](const std::string& cell) {
      return parse_decimal(cell) && cell == sheet.cell(first, index);
    });
  });
  if (maxima.empty()) {
    throw Error(exit_usage, sheet.place(0) +
                                ": no column holds the maximum grade. The assignment "
                                "must be graded in points, not on a scale");
  }
  const std::size_t maximum = sheet.column("Maximum Grade").value_or(maxima.back());
  form.maximum = sheet.cell(first, maximum);
  form.grade_column =
      column.empty() ? sheet.column("Grade").value_or(maximum - 1) : named_column(sheet, column);

  // Without feedback, the last column is a date or a dash.
  const std::size_t last = sheet.width(0) - 1;
  const bool has_gaps = !in_every_row(last, [](const std::string& cell) { return !cell.empty(); });
  form.feedback_column = sheet.column("Feedback comments");
  const bool is_english = sheet.column("Identifier") && sheet.column("Grade");
  if (!form.feedback_column && !is_english && last > maximum + 2 && has_gaps) {
    form.feedback_column = last;
  }
  const std::optional<std::size_t> changeable = sheet.column("Grade can be changed");
  for (GradebookRow& row : form.rows) {
    row.is_locked = changeable && lower_case(sheet.cell(row.index, *changeable)) == "no";
    for (std::size_t index = 1; index < form.grade_column; ++index) {
      row.aliases.push_back(sheet.cell(row.index, index));
    }
  }
  return form;
}

}  // namespace

GradebookForm read_form(const Sheet& sheet, const Lab& lab, const std::string& column) {
  const bool is_canvas = sheet.column("ID") && (sheet.column("Student") || sheet.column("Section"));
  if (!is_canvas && participant_in(sheet.cell(1, 0)).empty()) {
    throw Error(exit_usage, sheet.place(0) +
                                ": this is neither Canvas's gradebook, which begins "
                                "Student,ID, nor Moodle's grading worksheet, whose rows "
                                "begin like Participant 17");
  }
  GradebookForm form = is_canvas ? canvas_form(sheet, lab, column) : moodle_form(sheet, column);
  if (parse_decimal(form.maximum).value_or(0) <= 0) {
    throw Error(exit_usage, sheet.place(0) + ": the maximum of " +
                                sheet.cell(0, form.grade_column) + " is '" + form.maximum +
                                "', and must be a number above 0");
  }
  for (GradebookRow& row : form.rows) {
    Strings aliases;
    for (const std::string& alias : row.aliases) {
      append(aliases, {lower_case(alias), lower_case(alias.substr(0, alias.find('@')))});
    }
    row.aliases = aliases;
  }
  return form;
}

}  // namespace course::tool
