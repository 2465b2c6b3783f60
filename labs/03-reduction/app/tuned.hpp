/// @file
/// The solutions' tuned versions, for the program and the benchmark.
#pragma once

#include "reduction.hpp"

#ifdef COURSE_HAS_TUNED
#include "tuned/network.hpp"
#include "tuned/sum.hpp"
#else
namespace reduction {

/// The tuned sum. It is null if this copy of the course does not have the solutions.
inline constexpr Sum sum_tuned = nullptr;

/// The tuned network. It is null if this copy of the course does not have the solutions.
inline constexpr Network network_tuned = nullptr;

}  // namespace reduction
#endif
