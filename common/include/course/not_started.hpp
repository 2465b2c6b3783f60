/// @file
/// The placeholder that marks a task as not started.
#pragma once

#include <cuda_runtime_api.h>

#include <cassert>
#ifndef COURSE_LEAN_HEADERS
#include <stdexcept>
#endif

namespace course {

#ifndef COURSE_LEAN_HEADERS
/// The exception that is thrown when host code calls not_started().
///
/// @snippet course.cpp not-started
/// @snippet course.cpp catch-not-started
class NotStarted : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};
#endif

/// @cond
[[noreturn]] void throw_not_started();
/// @endcond

/// Marks the place in a task where your code goes. Replace the call with your code.
///
/// In host code it throws NotStarted. A kernel cannot throw, so in a kernel it fails an assertion.
///
/// @snippet course.cpp not-started
[[noreturn]] __host__ __device__ inline void not_started() {
#ifdef __CUDA_ARCH__
  // assert() calls this function. A direct call works even when NDEBUG is defined.
  __assert_fail("this task is not started", __FILE__, __LINE__, __func__);
  __builtin_unreachable();
#else
  throw_not_started();
#endif
}

}  // namespace course
