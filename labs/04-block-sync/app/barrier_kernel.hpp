/// @file
/// The experiment that uses task 3.
#pragma once

#include "app/relay.hpp"

#ifdef COURSE_HAS_TUNED
#include "tuned/kernels.hpp"
#endif

namespace block_sync {

/// Returns the relay's kernels with grid_barrier() in them.
RelayKernels kernels_with_barrier();

#ifndef COURSE_HAS_TUNED
/// The same with the tuned barrier. It is null if this copy of the course lacks the solutions.
inline constexpr RelayKernels (*kernels_with_tuned_barrier)() = nullptr;
#endif

}  // namespace block_sync
