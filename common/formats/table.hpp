/// @file
/// A table of numbers as a person types it, or as a spreadsheet or a program saves it.
#pragma once

#include <formats/array.hpp>
#include <formats/text_file.hpp>

namespace formats {

/// Reads the rest of `file`, and passes over what stands around the numbers.
Array read_table(TextFile& file, const Needs& needs);

}  // namespace formats
