/// @file
/// A CSV file as a spreadsheet saves it, in which cells can be changed and all else stays.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "system/text.hpp"

namespace course::tool {

/// Row 0 has the headings. A title or a `sep=;` above them is no row.
class Sheet {
 public:
  /// The headings are the first row with the most of `expected`, and then the most cells, under
  /// any of the usual separators. Throws an Error with `file` and the line if a quote is not
  /// closed.
  Sheet(const std::string& text, std::string file, const Strings& expected = {});

  std::size_t row_count() const { return rows_.size(); }
  std::size_t width(std::size_t row) const {
    return row < row_count() ? rows_[row].cells.size() : 0;
  }
  char separator() const { return separator_; }

  /// Without quotes and outer blanks; empty beyond the end of the row, or with no column.
  std::string cell(std::size_t row, std::optional<std::size_t> column) const;
  bool is_blank(std::size_t row) const;

  /// The column with the first of these headings that the sheet has, compared as names are.
  std::optional<std::size_t> column(const Strings& headings) const;

  /// Such as "grades.csv:3".
  std::string place(std::size_t row) const;

  /// Throws an Error with the row's place unless `holds`.
  void require(std::size_t row, bool holds, const std::string& otherwise) const;

  /// Throws an Error if the row is wider than the headings, as a comma outside quotes makes it.
  void require_fit(std::size_t row) const;

  /// The row after the last may be set too.
  void set(std::size_t row, std::size_t column, const std::string& value);

  /// A service would not take a sheet that has a title.
  std::string text(bool with_title = true) const;

 private:
  struct Row {
    Strings cells;  ///< As they stand in the file.
    std::string ending;
    int line;
  };

  /// Returns whether every quote was closed.
  bool read_rows(const std::string& text, char separator, std::size_t most);

  std::string file_;
  std::string byte_order_mark_;
  std::string title_;
  char separator_ = ',';
  std::vector<Row> rows_;
};

/// Quotes `value` if it must be.
std::string csv_cell(const std::string& value, char separator = ',');

/// A spreadsheet would run a cell that begins like a formula, so such a text gets a ' before it.
std::string inert(const std::string& text);

/// Reads "7", "7.5" or "7,5".
std::optional<double> parse_decimal(const std::string& text);

/// With at most two decimals, and none that is 0.
std::string format_points(double points);

}  // namespace course::tool
