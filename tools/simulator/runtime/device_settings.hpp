/// @file
/// What a program may set for the whole device.
#pragma once

#include <cuda_runtime_api.h>

#include <map>

#include "program/device.hpp"

namespace sim {

struct DeviceSettings {
  unsigned multiprocessors = device::multiprocessors;      ///< Only a test can lower this,
  unsigned threads_per_block = device::threads_per_block;  ///< or this.
  unsigned flags = cudaDeviceScheduleAuto;
  cudaFuncCache cache = cudaFuncCachePreferNone;
  std::map<cudaLimit, std::size_t> limits = {
      {cudaLimitStackSize, 1024},           {cudaLimitPrintfFifoSize, 1 << 20},
      {cudaLimitMallocHeapSize, 8 << 20},   {cudaLimitDevRuntimePendingLaunchCount, 2048},
      {cudaLimitMaxL2FetchGranularity, 64}, {cudaLimitPersistingL2CacheSize, 0}};
};

/// Guarded by the runtime's mutex.
DeviceSettings& device_settings();

}  // namespace sim
