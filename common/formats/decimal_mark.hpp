/// @file
/// Whether a table's `1.200` is 1.2 or 1200, which only the table as a whole can show.
#pragma once

#include <formats/blocks.hpp>

namespace formats {

/// Gives each doubtful value of `table`, which is one of `all`, the meaning that the others show.
/// Returns what the user should know about that, or an empty text.
/// @throws course::InputError if they show nothing, or both marks.
std::string settle_decimal_mark(const TextFile& file, const Blocks& all, Block& table);

}  // namespace formats
