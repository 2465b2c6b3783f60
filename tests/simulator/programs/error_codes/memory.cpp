// Allocating, freeing, registering, and asking about pointers.
#include <cuda_runtime.h>

#include <cstdint>

#include "kernels.hpp"
#include "trial.hpp"

namespace trial {
namespace {

cudaError_t prefetch(const void* start, std::size_t bytes, int device) {
#if CUDART_VERSION >= 13000
  return cudaMemPrefetchAsync(start, bytes, {cudaMemLocationTypeDevice, device}, 0, nullptr);
#else
  return cudaMemPrefetchAsync(start, bytes, device, nullptr);
#endif
}

cudaError_t advise(const void* start, std::size_t bytes, cudaMemoryAdvise advice) {
#if CUDART_VERSION >= 13000
  return cudaMemAdvise(start, bytes, advice, {cudaMemLocationTypeDevice, 0});
#else
  return cudaMemAdvise(start, bytes, advice, 0);
#endif
}

void show_attributes(const void* pointer, const cudaPointerAttributes& found) {
  SHOW(found.type);
  SHOW(found.device);
  SHOW(found.devicePointer == pointer);
  SHOW(found.hostPointer == pointer);
}

}  // namespace

GROUP(allocations) {
  void* pointer = &pointer;
  TRY(cudaMalloc(&pointer, 0));
  SHOW(pointer == nullptr);
  TRY(cudaMalloc(nullptr, size));
  TRY(cudaMalloc(nullptr, 0));
  pointer = &pointer;
  TRY(cudaMalloc(&pointer, huge));
  SHOW(pointer == nullptr);
  TRY(cudaMalloc(&pointer, SIZE_MAX));
  TRY(cudaMalloc(&pointer, 100));
  SHOW(reinterpret_cast<std::uintptr_t>(pointer) % 256);
  TRY(cudaFree(static_cast<char*>(pointer) + 4));
  TRY(cudaFreeHost(pointer));
  TRY(cudaFree(pointer));
  TRY(cudaFree(pointer));
  TRY(cudaFree(nullptr));
  TRY(cudaFree(pageable_bytes()));
  TRY(cudaFree(pinned_bytes()));

  std::size_t pitch = 0;
  TRY(cudaMallocPitch(&pointer, &pitch, 100, 3));
  SHOW(pitch);
  TRY(cudaFree(pointer));
  TRY(cudaMallocPitch(&pointer, &pitch, 513, 1));
  SHOW(pitch);
  TRY(cudaMallocPitch(&pointer, &pitch, 0, 3));
  SHOW(pointer == nullptr);
  TRY(cudaMallocPitch(&pointer, &pitch, 100, 0));
  TRY(cudaMallocPitch(&pointer, nullptr, 100, 3));
  TRY(cudaMallocPitch(nullptr, &pitch, 100, 3));
  TRY(cudaMallocPitch(&pointer, &pitch, 1 << 25, 1 << 25));

  cudaPitchedPtr box{};
  TRY(cudaMalloc3D(&box, {100, 3, 2}));
  SHOW(box.pitch);
  SHOW(box.xsize);
  SHOW(box.ysize);
  TRY(cudaFree(box.ptr));
  TRY(cudaMalloc3D(&box, {100, 3, 0}));
  SHOW(box.ptr == nullptr);
  TRY(cudaMalloc3D(nullptr, {100, 3, 2}));
  TRY(cudaMalloc3D(&box, {1 << 20, 1 << 15, 1 << 15}));

  TRY(cudaMallocAsync(&pointer, size, nullptr));
  TRY(cudaFreeAsync(pointer, nullptr));
  TRY(cudaMallocAsync(&pointer, size, nullptr));
  TRY(cudaFree(pointer));
  TRY(cudaMallocAsync(&pointer, 0, nullptr));
  SHOW(pointer == nullptr);
  TRY(cudaMallocAsync(&pointer, huge, nullptr));
  TRY(cudaFreeAsync(nullptr, nullptr));
  TRY(cudaFreeAsync(device_bytes(), nullptr));
  TRY(cudaFreeAsync(pageable_bytes(), nullptr));

  std::size_t available = 0;
  std::size_t total = 0;
  TRY(cudaMemGetInfo(&available, &total));
  SHOW(available > 0 && available <= total);
  TRY(cudaMemGetInfo(nullptr, &total));
  TRY(cudaMemGetInfo(nullptr, nullptr));
}

GROUP(pinned_allocations) {
  void* pointer = &pointer;
  TRY(cudaMallocHost(&pointer, 0));
  SHOW(pointer == nullptr);
  TRY(cudaMallocHost(nullptr, size));
  TRY(cudaMallocHost(&pointer, huge));
  TRY(cudaMallocHost(&pointer, size));
  TRY(cudaFreeHost(static_cast<char*>(pointer) + 4));
  TRY(cudaFreeHost(pointer));
  TRY(cudaFreeHost(pointer));
  TRY(cudaFreeHost(nullptr));
  TRY(cudaFreeHost(pageable_bytes()));
  TRY(cudaHostAlloc(&pointer, size, no_flag));
  TRY(cudaHostAlloc(&pointer, size, cudaHostAllocWriteCombined));
  TRY(cudaHostAlloc(&pointer, size, cudaHostAllocPortable | cudaHostAllocMapped));

  void* mapped = nullptr;
  TRY(cudaHostGetDevicePointer(&mapped, pointer, 0));
  SHOW(mapped == pointer);
  TRY(cudaHostGetDevicePointer(&mapped, static_cast<char*>(pointer) + 8, 0));
  TRY(cudaHostGetDevicePointer(&mapped, pointer, 1));
  TRY(cudaHostGetDevicePointer(nullptr, pointer, 0));
  TRY(cudaHostGetDevicePointer(&mapped, nullptr, 0));
  TRY(cudaHostGetDevicePointer(&mapped, pinned_bytes(), 0));
  TRY(cudaHostGetDevicePointer(&mapped, pageable_bytes(), 0));
  TRY(cudaHostGetDevicePointer(&mapped, device_bytes(), 0));
}

GROUP(registrations) {
  char* const host = pageable_bytes();
  void* mapped = nullptr;
  TRY(cudaHostUnregister(host));
  TRY(cudaHostUnregister(nullptr));
  TRY(cudaHostRegister(nullptr, size, 0));
  TRY(cudaHostRegister(host, 0, 0));
  TRY(cudaHostRegister(host, size, no_flag));
  TRY(cudaHostRegister(host, size, cudaHostRegisterDefault));
  TRY(cudaHostRegister(host, size, cudaHostRegisterDefault));
  TRY(cudaHostRegister(host + 64, 64, cudaHostRegisterDefault));
  TRY(cudaHostGetDevicePointer(&mapped, host, 0));
  TRY(cudaFreeHost(host));
  TRY(cudaFree(host));
  TRY(cudaHostUnregister(host + 64));
  TRY(cudaHostUnregister(host));
  TRY(cudaHostUnregister(host));
  TRY(cudaHostRegister(host + 4, 100, cudaHostRegisterMapped | cudaHostRegisterPortable));
  TRY(cudaHostRegister(host + 1024, 100, cudaHostRegisterDefault));
  TRY(cudaHostUnregister(host + 4));
  TRY(cudaHostRegister(pinned_bytes(), size, 0));
  TRY(cudaHostRegister(device_bytes(), size, 0));
  TRY(cudaHostUnregister(pinned_bytes()));
  TRY(cudaHostUnregister(device_bytes()));
}

GROUP(pointers) {
  char* const device = device_bytes();
  char* const pinned = pinned_bytes();
  char* const pageable = pageable_bytes();
  cudaPointerAttributes found{};
  TRY(cudaPointerGetAttributes(&found, device + 8));
  show_attributes(device + 8, found);
  TRY(cudaPointerGetAttributes(&found, pinned));
  show_attributes(pinned, found);
  TRY(cudaPointerGetAttributes(&found, pageable));
  SHOW(found.type);
  TRY(cudaHostRegister(pageable, size, 0));
  TRY(cudaPointerGetAttributes(&found, pageable));
  SHOW(found.type);
  TRY(cudaPointerGetAttributes(&found, nullptr));
  SHOW(found.type);
  TRY(cudaPointerGetAttributes(nullptr, device));
}

// Only refusals, so that no managed memory is ever made.
GROUP(managed_hints) {
  char* const device = device_bytes();
  TRY(prefetch(device, size, 0));
  TRY(prefetch(nullptr, size, 0));
  TRY(prefetch(device, size, no_device));
  TRY(advise(device, size, cudaMemAdviseSetReadMostly));
  TRY(advise(device, size, cudaMemAdviseSetPreferredLocation));
  TRY(advise(nullptr, size, cudaMemAdviseSetReadMostly));
}

}  // namespace trial
