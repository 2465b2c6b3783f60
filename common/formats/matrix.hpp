/// @file
/// Reading a square matrix from a file. docs/students/files.md lists the formats.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace formats {

/// A square matrix of finite values.
struct Matrix {
  int n;                       ///< Its side.
  std::vector<double> values;  ///< `n * n` of them, row by row.
  std::string format{};        ///< The kind of file, for the user.
  std::string note{};          ///< A line for standard error on what was passed over, or empty.
};

/// What a matrix must keep to, besides its format.
struct MatrixLimits {
  int max_side;           ///< The most rows.
  bool is_float = false;  ///< Whether its values must fit in floats.
  /// Throws course::InputError if a matrix of that side would not fit in memory.
  std::function<void(int n)> require_room = [](int /*n*/) {};
};

/// Reads the matrix in the file `path`.
/// @throws course::InputError, naming the line and the cause, if it holds no real square matrix
///   that keeps to `limits`.
Matrix read_matrix(const std::string& path, const MatrixLimits& limits);

}  // namespace formats
