/// @file
/// A matrix as a person types it or a spreadsheet saves it: a row of numbers on each line.
#pragma once

#include <formats/matrix.hpp>
#include <formats/matrix_text.hpp>

namespace formats {

/// Reads `first_line` and the rest of `file`. The first row decides whether semicolons, commas or
/// white space keep the values apart.
Matrix read_plain_rows(MatrixText& file, std::string first_line);

}  // namespace formats
