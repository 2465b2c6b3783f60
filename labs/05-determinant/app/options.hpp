/// @file
/// The program's flags.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace determinant {

/// What the user asked for. Exactly one of `file`, `random` and `formula` is set.
struct Options {
  std::string file;                  ///< The file to read.
  int random = 0;                    ///< The side of a random matrix.
  int formula = 0;                   ///< The side of the formula's matrix.
  std::uint64_t seed = 1;            ///< Which random matrix.
  std::string precision = "double";  ///< Or "float".
  std::string task;                  ///< Which version to use; empty for the last one started.
};

/// Reads the arguments of `main`. Returns nothing if they asked for the help, which it prints.
/// @throws course::InputError, naming the cause, if they are wrong.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace determinant
