/// @file
/// A matrix as a person types it or a spreadsheet saves it: a row of numbers on each line.
#pragma once

#include "app/matrix.hpp"
#include "app/matrix_text.hpp"

namespace determinant {

/// Reads `first_line` and the rest of `file`. The first row decides whether semicolons, commas or
/// white space keep the values apart.
Matrix read_plain_rows(MatrixText& file, std::string first_line);

}  // namespace determinant
