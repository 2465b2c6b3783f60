/// @file
/// Checks for the status that every CUDA call returns.
#pragma once

#include <course/cuda_error.hpp>

/// Evaluates `call` once, and throws course::CudaError unless it returned `cudaSuccess`.
///
/// A kernel launch returns nothing, so follow it with `CUDA_CHECK(cudaGetLastError())`. What goes
/// wrong while the kernel runs is returned later, by the next call that waits for the device.
#define CUDA_CHECK(call) ::course::check((call), #call, __FILE__, __LINE__)

/// Like #CUDA_CHECK, for destructors, which must not throw: a failure is printed on standard error.
#define CUDA_CHECK_QUIETLY(call) ::course::check_quietly((call), #call, __FILE__, __LINE__)

namespace course {

/// Does the work of #CUDA_CHECK. It also takes the error off the runtime's record, so that the
/// next `cudaGetLastError()` does not blame an innocent launch for it.
void check(cudaError_t status, const char* expression, const char* file, int line);

/// Does the work of #CUDA_CHECK_QUIETLY. It prints nothing while an exception is in flight: after
/// a kernel's fault every later call fails too, and only the first failure is news.
void check_quietly(cudaError_t status, const char* expression, const char* file, int line) noexcept;

}  // namespace course
