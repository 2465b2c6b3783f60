/// @file
/// The values that a form is tried on.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace conformance {

inline constexpr unsigned block_size = 64;
inline constexpr unsigned blocks = 64;
inline constexpr unsigned cases = blocks * block_size;
inline constexpr unsigned words_a_case = 8;  ///< The result, up to five sources and two free words.
/// The first source keeps each of its edge values for this many cases, and the second runs through
/// all of its own.
inline constexpr unsigned most_edges = 46;

using Words = std::vector<std::uint64_t>;

/// For a form with these `types`: every pair of edge values, then seeded random ones. They are the
/// same on every machine.
const Words& operands_for(const std::string& types);

}  // namespace conformance
