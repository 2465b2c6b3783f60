/// @file
/// Figures in columns.
#pragma once

#include "grading/logs.hpp"

namespace course::tool {

/// Aligns the first column to the left, and the figures to the right. Returns a line for each row.
Strings lay_out(const std::vector<Strings>& rows);

/// Pads the last column, so that `lay_out` aligns its words to the left.
std::vector<Strings> with_last_column_left(std::vector<Strings> rows);

/// Lays out `rows`, each with as much of the text of its place as fits. A line that cannot be read,
/// as a #line may name any, is left out.
std::string table_with_source(const std::vector<Strings>& rows,
                              std::vector<std::optional<SourceLine>> places = {});

}  // namespace course::tool
