// Memory pools.
#include <cuda_runtime.h>

#include <cstdint>

#include "trial.hpp"

namespace trial {
namespace {

std::uint64_t figure(cudaMemPool_t pool, cudaMemPoolAttr which) {
  std::uint64_t value = 0;
  return cudaMemPoolGetAttribute(pool, which, &value) == cudaSuccess ? value : 12345;
}

}  // namespace

GROUP(pools) {
  cudaMemPool_t usual = nullptr;
  cudaMemPool_t own = nullptr;
  cudaMemPool_t current = nullptr;
  TRY(cudaDeviceGetDefaultMemPool(&usual, 0));
  TRY(cudaDeviceGetDefaultMemPool(&own, no_device));
  TRY(cudaDeviceGetDefaultMemPool(nullptr, 0));
  TRY(cudaDeviceGetMemPool(&current, no_device));
  TRY(cudaMemPoolDestroy(usual));

  cudaMemPoolProps wanted{};
  TRY(cudaMemPoolCreate(&own, &wanted));
  wanted.allocType = cudaMemAllocationTypePinned;
  wanted.location = {cudaMemLocationTypeDevice, no_device};
  TRY(cudaMemPoolCreate(&own, &wanted));
  wanted.location.id = 0;
  TRY(cudaMemPoolCreate(nullptr, &wanted));
  TRY(cudaMemPoolCreate(&own, &wanted));

  std::uint64_t value = 1 << 20;
  SHOW(figure(own, cudaMemPoolAttrReleaseThreshold));
  SHOW(figure(own, cudaMemPoolReuseAllowOpportunistic));
  TRY(cudaMemPoolSetAttribute(own, cudaMemPoolAttrReleaseThreshold, &value));
  SHOW(figure(own, cudaMemPoolAttrReleaseThreshold));
  TRY(cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemCurrent, &value));
  TRY(cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemHigh, &value));
  TRY(cudaMemPoolGetAttribute(own, cudaMemPoolAttrUsedMemHigh, nullptr));

  void* first = nullptr;
  void* second = nullptr;
  TRY(cudaMallocFromPoolAsync(&first, size, own, nullptr));
  TRY(cudaMallocFromPoolAsync(&second, size, nullptr, nullptr));
  TRY(cudaDeviceSetMemPool(no_device, own));
  TRY(cudaDeviceSetMemPool(0, own));
  TRY(cudaMallocAsync(&second, size, nullptr));
  SHOW(figure(own, cudaMemPoolAttrUsedMemCurrent));
  SHOW(figure(own, cudaMemPoolAttrReservedMemCurrent) >= 2 * size);
  SHOW(figure(usual, cudaMemPoolAttrUsedMemCurrent));
  TRY(cudaFreeAsync(first, nullptr));
  TRY(cudaDeviceSynchronize());
  SHOW(figure(own, cudaMemPoolAttrUsedMemCurrent));
  SHOW(figure(own, cudaMemPoolAttrUsedMemHigh));
  value = 0;
  TRY(cudaMemPoolSetAttribute(own, cudaMemPoolAttrUsedMemHigh, &value));
  SHOW(figure(own, cudaMemPoolAttrUsedMemHigh));
  TRY(cudaMemPoolTrimTo(own, 0));
  TRY(cudaMemPoolTrimTo(nullptr, 0));

  TRY(cudaMemPoolDestroy(own));
  TRY(cudaDeviceGetMemPool(&current, 0));
  SHOW(current == usual);
  TRY(cudaMemset(second, 0, size));
  TRY(cudaDeviceSynchronize());
  TRY(cudaFree(second));
}

GROUP(pools_outlast_a_reset) {
  void* pointer = nullptr;
  TRY(cudaMallocAsync(&pointer, size, nullptr));
  TRY(cudaDeviceSynchronize());
  TRY(cudaDeviceReset());
  TRY(cudaFree(pointer));
}

}  // namespace trial
