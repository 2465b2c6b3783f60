/// @file
/// The Matrix Market format, in which the public collections keep their matrices.
#pragma once

#include <formats/matrix.hpp>
#include <formats/matrix_text.hpp>

namespace formats {

/// Returns whether `line` is the `%%MatrixMarket` line that opens such a file.
bool is_matrix_market_banner(std::string_view line);

/// Reads the rest of `file`, whose `banner` has been read.
Matrix read_matrix_market(MatrixText& file, const std::string& banner);

}  // namespace formats
