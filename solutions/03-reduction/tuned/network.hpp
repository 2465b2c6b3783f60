/// @file
/// The tuned version of the network. README.md explains it.
#pragma once

#include "reduction.hpp"

namespace reduction {

/// Does the same as network_fast(), and uses tensor cores from compute capability 8.0 on.
void network_tuned(const Shape& shape, const float* values, Rows rows, float* net);

}  // namespace reduction
