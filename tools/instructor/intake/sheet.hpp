/// @file
/// A CSV file in which cells can be changed while every other byte stays as it was.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "system/text.hpp"

namespace course::tool {

class Sheet {
 public:
  /// The separator is the commonest of comma, semicolon and tab in the first line. Throws an Error
  /// that names `file` and the line if a quote is not closed.
  Sheet(const std::string& text, std::string file);

  std::size_t row_count() const { return rows_.size(); }
  std::size_t width(std::size_t row) const { return rows_[row].cells.size(); }

  /// Without quotes and outer blanks; empty beyond the end of the row.
  std::string cell(std::size_t row, std::size_t column) const;
  bool is_blank(std::size_t row) const;

  /// The first column with this heading, in any letter case.
  std::optional<std::size_t> column(const std::string& heading) const;

  /// Such as "grades.csv:3".
  std::string place(std::size_t row) const;

  void set(std::size_t row, std::size_t column, const std::string& value);
  std::string text() const;

 private:
  struct Row {
    Strings cells;  ///< As they stand in the file.
    std::string ending;
    int line;
  };

  std::string file_;
  std::string byte_order_mark_;
  char separator_ = ',';
  std::vector<Row> rows_;
};

/// Quotes `value` if it must be.
std::string csv_cell(const std::string& value, char separator = ',');

/// Reads "7", "7.5" or "7,5".
std::optional<double> parse_decimal(const std::string& text);

/// With at most two decimals, and none that is 0.
std::string format_points(double points);

}  // namespace course::tool
