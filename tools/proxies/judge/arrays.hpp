/// @file
/// Finds the array that one of the tests' pointers is in. A contract says only `int*`, and the
/// answer must get all of that array and none of its neighbours.
#pragma once

#include <span>

namespace course::judge {

/// The block from `new` or `malloc` that holds `pointer`; empty if there is none.
std::span<char> block_around(const void* pointer);

}  // namespace course::judge
