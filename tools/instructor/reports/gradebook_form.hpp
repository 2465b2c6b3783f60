/// @file
/// Finds its way around a sheet that Canvas or Moodle has exported.
#pragma once

#include "intake/sheet.hpp"
#include "intake/submission.hpp"

namespace course::tool {

struct GradebookRow {
  std::size_t index;
  std::string name;
  std::string number;  ///< As in the names of that service's downloads.
  Strings aliases;     ///< What a folder of this student's might be called, in lower case.
  bool is_locked = false;
};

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

}  // namespace course::tool
