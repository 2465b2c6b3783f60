#include <cassert>

#include "kernels.hpp"

namespace trial {

__device__ int device_words[16];
__constant__ int constant_words[16];

__global__ void do_nothing() {}

__global__ void __launch_bounds__(128) do_nothing_in_small_blocks() {}

__global__ void share() {
  __shared__ int words[256];
  if (threadIdx.x < 256) words[threadIdx.x] = constant_words[0];
  __syncthreads();  // Thread 0 reads another thread's word.
  if (threadIdx.x == 0 && blockIdx.x == 0) device_words[0] = words[(blockDim.x - 1) % 256];
}

__global__ void insist(int value) { assert(value > 0); }
__global__ void trap() { __trap(); }
__global__ void store(int* address) { *address = 1; }

__device__ float4 texel_at(Lookup lookup, cudaTextureObject_t texture, float4 at) {
  const int layer = static_cast<int>(at.w);
  switch (lookup) {
    case Lookup::element: return tex1Dfetch<float4>(texture, static_cast<int>(at.x));
    case Lookup::line: return tex1D<float4>(texture, at.x);
    case Lookup::plane: return tex2D<float4>(texture, at.x, at.y);
    case Lookup::volume: return tex3D<float4>(texture, at.x, at.y, at.z);
    case Lookup::lines: return tex1DLayered<float4>(texture, at.x, layer);
    case Lookup::planes: return tex2DLayered<float4>(texture, at.x, at.y, layer);
    case Lookup::cube: return texCubemap<float4>(texture, at.x, at.y, at.z);
    case Lookup::cubes: return texCubemapLayered<float4>(texture, at.x, at.y, at.z, layer % 2);
    case Lookup::gather: return tex2Dgather<float4>(texture, at.x, at.y);
    default: break;
  }
  const int4 bits = tex2DLod<int4>(texture, at.x, at.y, at.w);
  return {__int_as_float(bits.x), __int_as_float(bits.y), __int_as_float(bits.z),
          __int_as_float(bits.w)};
}

__global__ void sample(Lookup lookup, cudaTextureObject_t texture, float4* places) {
  places[threadIdx.x] = texel_at(lookup, texture, places[threadIdx.x]);
}

/// With no `results` it writes. A read in the same launch need not see that.
template <cudaSurfaceBoundaryMode mode>
__global__ void visit(int shape, cudaSurfaceObject_t surface, float* results) {
  for (int i = 0; i < surface_results; i += results == nullptr ? 5 : 1) {
    const int x = 4 * (i % 6 - 1), y = i % 4 - i / 10 * 3, z = i / 5;
    const float value = 100.0F + i;
    if (results == nullptr) {
      if (shape == 0) surf1Dwrite(value, surface, x, mode);
      if (shape == 1) surf2Dwrite(value, surface, x, y, mode);
      if (shape == 2) surf3Dwrite(value, surface, x, y, z, mode);
      if (shape == 3) surf1DLayeredwrite(value, surface, x, z, mode);
      if (shape == 4) surf2DLayeredwrite(value, surface, x, y, z, mode);
    } else {
      if (shape == 0) results[i] = surf1Dread<float>(surface, x, mode);
      if (shape == 1) results[i] = surf2Dread<float>(surface, x, y, mode);
      if (shape == 2) results[i] = surf3Dread<float>(surface, x, y, z, mode);
      if (shape == 3) results[i] = surf1DLayeredread<float>(surface, x, z, mode);
      if (shape == 4) results[i] = surf2DLayeredread<float>(surface, x, y, z, mode);
    }
  }
}

__global__ void store_or_trap(cudaSurfaceObject_t surface, int x) {
  surf2Dwrite(1.0F, surface, x, 0);
}

void look_up(Lookup lookup, cudaTextureObject_t texture, float4* places, int count) {
  sample<<<1, count>>>(lookup, texture, places);
  cudaDeviceSynchronize();
}

void use_surface(int shape, bool clamps, cudaSurfaceObject_t surface, float* results) {
  const auto kernel = clamps ? visit<cudaBoundaryModeClamp> : visit<cudaBoundaryModeZero>;
  kernel<<<1, 1>>>(shape, surface, nullptr);
  kernel<<<1, 1>>>(shape, surface, results);
  cudaDeviceSynchronize();
}

cudaError_t store_on_surface(cudaSurfaceObject_t surface, int x) {
  store_or_trap<<<1, 1>>>(surface, x);
  return cudaDeviceSynchronize();
}

const void* const plain_kernel = reinterpret_cast<const void*>(do_nothing);
const void* const bounded_kernel = reinterpret_cast<const void*>(do_nothing_in_small_blocks);
const void* const sharing_kernel = reinterpret_cast<const void*>(share);
const void* const variable = &device_words;
const void* const constant = &constant_words;

cudaError_t launch(dim3 grid, dim3 block, std::size_t shared_bytes) {
  do_nothing<<<grid, block, shared_bytes>>>();
  return cudaPeekAtLastError();
}

void launch_failing_assertion() { insist<<<1, 1>>>(0); }
void launch_trap() { trap<<<1, 1>>>(); }
void launch_store(void* address) { store<<<1, 1>>>(static_cast<int*>(address)); }

}  // namespace trial
