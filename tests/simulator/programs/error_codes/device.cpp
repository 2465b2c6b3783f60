// Choosing the device, asking what it is, and setting it up.
#include <cuda_runtime.h>

#include <array>

#include "kernels.hpp"
#include "trial.hpp"

// Their header is a package of its own.
extern "C" cudaError_t cudaProfilerStart();
extern "C" cudaError_t cudaProfilerStop();

namespace trial {

GROUP(devices) {
  int number = -1;
  TRY(cudaGetDeviceCount(&number));
  SHOW(number > 0);
  TRY(cudaGetDeviceCount(nullptr));
  TRY(cudaGetDevice(&number));
  SHOW(number);
  TRY(cudaGetDevice(nullptr));
  TRY(cudaSetDevice(0));
  TRY(cudaSetDevice(-1));
  TRY(cudaSetDevice(no_device));

  cudaDeviceProp card{};
  TRY(cudaGetDeviceProperties(&card, no_device));
  TRY(cudaGetDeviceProperties(nullptr, 0));
  TRY(cudaGetDeviceProperties(&card, 0));
  SHOW(card.warpSize);
  SHOW(card.maxThreadsPerBlock);
  SHOW(card.maxThreadsDim[2]);
  SHOW(card.maxGridSize[0]);
  SHOW(card.maxGridSize[1]);
  SHOW(card.sharedMemPerBlock);
  SHOW(card.regsPerBlock);
  SHOW(card.totalConstMem);
  SHOW(card.memPitch);
  SHOW(card.textureAlignment);
  SHOW(card.unifiedAddressing);
  SHOW(card.cooperativeLaunch);
  SHOW(card.concurrentKernels);
  SHOW(card.multiProcessorCount == attribute(cudaDevAttrMultiProcessorCount));
  SHOW(card.l2CacheSize == attribute(cudaDevAttrL2CacheSize));
  SHOW(attribute(cudaDevAttrClockRate) > 0);
  SHOW(attribute(cudaDevAttrMemoryClockRate) > 0);
  TRY(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, no_device));
  TRY(cudaDeviceGetAttribute(nullptr, cudaDevAttrWarpSize, 0));
  TRY(cudaDeviceGetAttribute(&number, static_cast<cudaDeviceAttr>(0), 0));
  TRY(cudaDeviceGetAttribute(&number, static_cast<cudaDeviceAttr>(255), 0));
  TRY(cudaChooseDevice(&number, &card));
  TRY(cudaChooseDevice(&number, nullptr));
  TRY(cudaChooseDevice(nullptr, &card));

  std::array<char, 16> bus{};
  TRY(cudaDeviceGetPCIBusId(bus.data(), bus.size(), 0));
  TRY(cudaDeviceGetPCIBusId(bus.data(), 4, 0));
  TRY(cudaDeviceGetPCIBusId(bus.data(), bus.size(), no_device));
  TRY(cudaDeviceCanAccessPeer(&number, 0, 0));
  SHOW(number);
  TRY(cudaDeviceCanAccessPeer(&number, 0, no_device));
  TRY(cudaDeviceEnablePeerAccess(0, 0));
  TRY(cudaDeviceEnablePeerAccess(no_device, 0));
  TRY(cudaDeviceDisablePeerAccess(0));
  TRY(cudaDeviceDisablePeerAccess(no_device));

  TRY(cudaRuntimeGetVersion(&number));
  SHOW(number == CUDART_VERSION);
  TRY(cudaRuntimeGetVersion(nullptr));
  TRY(cudaDriverGetVersion(nullptr));
  TRY(cudaProfilerStart());
  TRY(cudaProfilerStop());
}

GROUP(settings) {
  unsigned flags = no_flag;
  TRY(cudaGetDeviceFlags(&flags));
  SHOW(flags);
  TRY(cudaGetDeviceFlags(nullptr));
  TRY(cudaSetDeviceFlags(cudaDeviceMapHost));
  TRY(cudaSetDeviceFlags(no_flag));
  TRY(cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
  TRY(cudaFree(nullptr));
  TRY(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  TRY(cudaGetDeviceFlags(&flags));
  SHOW(flags);
  TRY(cudaInitDevice(0, 0, 0));
  TRY(cudaInitDevice(no_device, 0, 0));
  TRY(cudaInitDevice(0, no_flag, cudaInitDeviceFlagsAreValid));

  std::size_t limit = 0;
  TRY(cudaDeviceGetLimit(&limit, cudaLimitStackSize));
  SHOW(limit);
  TRY(cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize));
  SHOW(limit);
  TRY(cudaDeviceGetLimit(&limit, cudaLimitPrintfFifoSize));
  TRY(cudaDeviceGetLimit(nullptr, cudaLimitStackSize));
  TRY(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
  TRY(cudaDeviceGetLimit(&limit, cudaLimitStackSize));
  SHOW(limit);
  TRY(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 30));
  TRY(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
  TRY(cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize));
  SHOW(limit);
  TRY(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 4 << 20));
  TRY(cudaDeviceSetLimit(cudaLimitMaxL2FetchGranularity, 256));

  cudaFuncCache cache = cudaFuncCachePreferEqual;
  TRY(cudaDeviceGetCacheConfig(&cache));
  SHOW(cache);
  TRY(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
  TRY(cudaDeviceGetCacheConfig(&cache));
  SHOW(cache);
  TRY(cudaDeviceGetCacheConfig(nullptr));
}

GROUP(reset) {
  char* const device = device_bytes();
  char* const host = pageable_bytes();
  std::size_t limit = 0;
  host[0] = 5;
  TRY(cudaMemcpyToSymbol(variable, host, 1));
  TRY(cudaHostRegister(host, size, 0));
  TRY(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
  TRY(cudaDeviceReset());
  TRY(cudaMemset(device, 0, size));
  TRY(cudaFree(device));
  TRY(cudaHostUnregister(host));
  TRY(cudaMemcpyFromSymbol(host, variable, 1));
  SHOW(host[0]);
  TRY(cudaDeviceGetLimit(&limit, cudaLimitStackSize));
  SHOW(limit);
  TRY(launch(1, 1));
  TRY(cudaDeviceReset());
  TRY(cudaDeviceReset());
}

}  // namespace trial
