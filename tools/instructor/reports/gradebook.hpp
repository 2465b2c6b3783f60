/// @file
/// Fills in a copy of the instructor's own sheet from Canvas, Moodle, Blackboard or Brightspace.
#pragma once

#include "reports/standing.hpp"
#include "term/roster.hpp"

namespace course::tool {

/// Where the grade goes in such a sheet, and how it is written.
struct GradebookForm {
  std::size_t grade_column = 0;
  double maximum = 100;
  bool has_decimal_comma = false;
};

/// `column` is part of the heading of the grade's column, or empty to let the lab decide. Throws an
/// Error if the sheet is no service's, or the column or its maximum is unclear.
GradebookForm read_form(const Roster& roster, const Lab& lab, const std::string& column);

class Gradebook {
 public:
  /// Throws an Error that names the cause if the sheet cannot be used.
  Gradebook(Roster roster, const Lab& lab, const std::string& column);

  /// Such as `"Lab 2 (71)", out of 25`.
  std::string column_text() const;

  /// Fills in the final totals. Returns lines that say how many, and who was left out and why.
  Strings fill(const std::vector<Standing>& standings);

  std::string text() const { return roster_.sheet.text(false); }

 private:
  /// Why the instructor's own entry must stay, such as "EX" or "locked"; or nothing.
  std::string reason_to_keep(std::size_t row) const;
  void fill_row(std::size_t row, const Standing& standing);

  Roster roster_;
  GradebookForm form_;
};

}  // namespace course::tool
