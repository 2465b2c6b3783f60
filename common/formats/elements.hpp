/// @file
/// Numbers that a file holds in binary.
#pragma once

#include <formats/input_file.hpp>

#include <vector>

namespace formats {

/// How one number is stored.
struct ElementType {
  char kind;         ///< As NumPy names it: `f` is a float, `i` signed, `u` unsigned, `b` a bool.
  std::size_t size;  ///< In bytes.
  bool is_swapped;   ///< Whether its bytes are in the opposite order to this machine's.
};

/// Returns whether read_elements() can read `type`.
bool is_readable(const ElementType& type);

/// Reads `count` numbers from `file`, whose header promises `whole_size` bytes in all.
std::vector<double> read_elements(InputFile& file, const ElementType& type, std::size_t count,
                                  std::uint64_t whole_size);

}  // namespace formats
