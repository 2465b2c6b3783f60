/// @file
/// The placeholder in a task that nobody has written yet.
#pragma once

#include <cuda_runtime_api.h>

#include <cassert>
#include <stdexcept>

namespace course {

/// Host code reached a call of not_started().
class NotStarted : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// Stands in for the body of a task: replace the call with your code.
///
/// On the host it throws NotStarted. A kernel cannot throw, so there it fails an assertion.
[[noreturn]] __host__ __device__ inline void not_started() {
#ifdef __CUDA_ARCH__
  // What assert() calls, but NDEBUG cannot switch it off.
  __assert_fail("this task is not started", __FILE__, __LINE__, __func__);
  __builtin_unreachable();
#else
  throw NotStarted("this task is not started");
#endif
}

}  // namespace course
