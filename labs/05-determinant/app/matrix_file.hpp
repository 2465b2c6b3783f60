/// @file
/// Reading a matrix from a file of either format.
#pragma once

#include "app/matrix.hpp"
#include "app/matrix_text.hpp"

namespace determinant {

/// Reads `path`, as Matrix Market if it has that format's header, and otherwise as plain rows.
/// @throws course::InputError, naming the line and the cause, if it holds no real square matrix
///   that keeps to `admission`.
Matrix read_matrix(const std::string& path, const Admission& admission = {});

}  // namespace determinant
