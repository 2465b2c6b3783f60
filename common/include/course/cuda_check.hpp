/// @file
/// Macros that check the error code of a CUDA call.
#pragma once

// The exception needs <string>, which takes a third of nvcc's time on a short file. So the course
// first tries to compile each task file without it.
#ifndef COURSE_LEAN_HEADERS
#include <course/cuda_error.hpp>
#endif

#include <cuda_runtime_api.h>

/// Checks a CUDA call for an error, and throws course::CudaError if the call failed.
///
/// `call` is evaluated once. Every result except `cudaSuccess` is a failure.
///
/// @snippet course.cpp cuda-check
///
/// A kernel launch returns no error code, so write `CUDA_CHECK(cudaGetLastError())` after it. An
/// error that happens while the kernel runs is reported later, by the next call that waits for the
/// GPU.
#define CUDA_CHECK(call) ::course::check((call), #call, __FILE__, __LINE__)

/// Checks a CUDA call for an error, and prints a warning on standard error if the call failed.
///
/// Use it instead of #CUDA_CHECK in a destructor, because a destructor must not throw.
///
/// @snippet course.cpp cuda-check-quietly
#define CUDA_CHECK_QUIETLY(call) ::course::check_quietly((call), #call, __FILE__, __LINE__)

namespace course {

/// Implements #CUDA_CHECK. Use the macro, which fills in the last three arguments.
///
/// After a failure it also resets the runtime's last error. Otherwise the next `cudaGetLastError()`
/// would report the same error for a launch that is correct.
void check(cudaError_t status, const char* expression, const char* file, int line);

/// Implements #CUDA_CHECK_QUIETLY. Use the macro, which fills in the last three arguments.
///
/// It prints nothing while an exception is unwinding the stack. After a fault in a kernel, every
/// later CUDA call fails too, and only the first failure is useful.
void check_quietly(cudaError_t status, const char* expression, const char* file, int line) noexcept;

}  // namespace course
