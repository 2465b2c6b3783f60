/// @file
/// One form as a kernel, with the operands to try it on.
#pragma once

#include <cstdint>

#include "forms.hpp"

namespace conformance {

inline constexpr unsigned block_size = 64;
inline constexpr unsigned blocks = 64;
inline constexpr unsigned words_a_case = 6;  ///< The result, four sources and the free cell.

using Words = std::vector<std::uint64_t>;

/// The body of a kernel in which thread `%id` runs the form on its case in the buffer `%out`.
std::string kernel_body(const Form& form);

/// Every pair of edge values, then seeded random ones; the same on every machine.
Words operands_for(const Form& form);

/// The results in a buffer that the kernel has run on. PTX leaves a NaN's bits open, so every NaN
/// becomes the same one.
Words results_in(const Words& buffer, const Form& form);

}  // namespace conformance
