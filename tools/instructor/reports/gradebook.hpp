/// @file
/// Fills in a copy of the instructor's own sheet from Canvas or Moodle.
#pragma once

#include "reports/gradebook_form.hpp"
#include "reports/standing.hpp"

namespace course::tool {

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
