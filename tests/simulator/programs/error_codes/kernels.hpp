/// @file
/// Kernels and variables for the calls to name, in a form that a .cpp file can use.
#pragma once

#include <cuda_runtime_api.h>

namespace trial {

extern const void* const plain_kernel;    ///< Takes no arguments, like the next two.
extern const void* const bounded_kernel;  ///< Has `__launch_bounds__(128)`.
extern const void* const sharing_kernel;  ///< Has 1024 bytes of static shared memory.

extern const void* const variable;  ///< A `__device__` array of 64 bytes.
extern const void* const constant;  ///< A `__constant__` array of 64 bytes.

/// Launches `plain_kernel` with `<<<...>>>`, and peeks at the error.
cudaError_t launch(dim3 grid, dim3 block, std::size_t shared_bytes = 0);

void launch_failing_assertion();
void launch_trap();
void launch_store(void* address);  ///< Of four bytes.

}  // namespace trial
