/// @file
/// Fills in a copy of the instructor's own sheet from Canvas or Moodle.
#pragma once

#include "intake/sheet.hpp"
#include "reports/standing.hpp"

namespace course::tool {

struct GradebookRow {
  std::size_t index;
  std::string name;
  std::string number;  ///< As in the names of that service's downloads.
  Strings aliases;     ///< What a folder of this student's might be called, in lower case.
  bool is_locked = false;
};

/// Where things are in a sheet that Canvas or Moodle has exported.
struct GradebookForm {
  Origin service;
  std::size_t grade_column = 0;
  std::optional<std::size_t> feedback_column = {};
  std::string maximum = "100";  ///< As the sheet writes it, with a decimal point or comma.
  std::vector<GradebookRow> rows = {};
};

/// `column` is part of the heading of the grade's column, or empty to let the lab decide. Throws an
/// Error if the sheet is neither service's, or the column or its maximum is unclear.
GradebookForm read_form(const Sheet& sheet, const Lab& lab, const std::string& column);

class Gradebook {
 public:
  /// Throws an Error that names the cause if the sheet cannot be used.
  Gradebook(const fs::path& file, const Lab& lab, const std::string& column);

  /// Fills in the final scores. Returns lines that say how many, and who was left out and why.
  Strings fill(const std::vector<Standing>& standings);

  std::string text() const { return sheet_.text(); }

 private:
  std::vector<const GradebookRow*> rows_of(const Identity& who) const;
  void fill_row(const GradebookRow& row, const Standing& standing);

  Sheet sheet_;
  GradebookForm form_;
};

}  // namespace course::tool
