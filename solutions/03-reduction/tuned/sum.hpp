/// @file
/// The tuned version of the sum. README.md explains it.
#pragma once

#include "reduction.hpp"

namespace reduction {

/// Does the same as sum_by_shuffles(), in one launch.
void sum_tuned(const float* values, std::size_t count, float* parts, float* sum);

}  // namespace reduction
