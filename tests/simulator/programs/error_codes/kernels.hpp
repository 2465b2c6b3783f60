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

// Each of these waits for its kernel.

enum class Lookup { element, line, plane, volume, lines, planes, cube, cubes, gather, integers };

/// Replaces each of `count` places, which is x, y, z and a layer, with what the texture has there.
void look_up(Lookup lookup, cudaTextureObject_t texture, float4* places, int count);

/// Writes and reads inside and outside a surface of floats: 1D, 2D, 3D, or 1D or 2D with layers.
void use_surface(int shape, bool clamps, cudaSurfaceObject_t surface, float* results);
inline constexpr int surface_results = 12;

cudaError_t store_on_surface(cudaSurfaceObject_t surface, int x);

}  // namespace trial
