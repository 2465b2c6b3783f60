/// @file
/// The Matrix Market format, in which the public collections keep their matrices.
#pragma once

#include <formats/array.hpp>
#include <formats/matrix.hpp>
#include <formats/text_file.hpp>

namespace formats {

/// Returns whether the `%%MatrixMarket` header is among the comments that open `file`.
bool is_matrix_market(TextFile& file);

/// Reads `file`, which has that header. Entries for the same place add up, as in SciPy.
Matrix read_matrix_market(TextFile& file, const Needs& needs);

}  // namespace formats
