// Choosing the device, and asking what it is.
#include <fmt/format.h>

#include <cstring>

#include "execution/device.hpp"
#include "runtime/runtime.hpp"

using sim::api_call, sim::give, sim::Runtime;

namespace {

cudaDeviceProp properties() {
  namespace device = sim::device;
  cudaDeviceProp card{};
  std::strncpy(card.name, device::name, sizeof card.name - 1);
  card.major = 7;
  card.minor = 5;
  card.totalGlobalMem = device::memory_bytes;
  card.totalConstMem = 64 * 1024;
  card.memPitch = INT32_MAX;
  card.warpSize = 32;
  card.multiProcessorCount = device::multiprocessors;
  card.maxThreadsPerBlock = device::threads_per_block;
  card.maxThreadsPerMultiProcessor = device::threads_per_multiprocessor;
  card.maxBlocksPerMultiProcessor = device::blocks_per_multiprocessor;
  card.sharedMemPerBlock = device::shared_bytes_per_block;
  card.sharedMemPerBlockOptin = card.sharedMemPerMultiprocessor =
      device::shared_bytes_per_multiprocessor;
  card.regsPerBlock = card.regsPerMultiprocessor = 64 * 1024;
  std::copy(device::largest_block.begin(), device::largest_block.end(), card.maxThreadsDim);
  std::copy(device::largest_grid.begin(), device::largest_grid.end(), card.maxGridSize);
  card.unifiedAddressing = card.managedMemory = card.canMapHostMemory = card.asyncEngineCount = 1;
  return card;
}

std::size_t attribute_value(cudaDeviceAttr attribute) {
  const cudaDeviceProp card = properties();
  switch (attribute) {
    case cudaDevAttrComputeCapabilityMajor: return card.major;
    case cudaDevAttrComputeCapabilityMinor: return card.minor;
    case cudaDevAttrTotalConstantMemory: return card.totalConstMem;
    case cudaDevAttrWarpSize: return card.warpSize;
    case cudaDevAttrMultiProcessorCount: return card.multiProcessorCount;
    case cudaDevAttrMaxThreadsPerBlock: return card.maxThreadsPerBlock;
    case cudaDevAttrMaxThreadsPerMultiProcessor: return card.maxThreadsPerMultiProcessor;
    case cudaDevAttrMaxBlocksPerMultiprocessor: return card.maxBlocksPerMultiProcessor;
    case cudaDevAttrMaxSharedMemoryPerBlock: return card.sharedMemPerBlock;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return card.sharedMemPerBlockOptin;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return card.sharedMemPerMultiprocessor;
    case cudaDevAttrMaxRegistersPerBlock: return card.regsPerBlock;
    case cudaDevAttrMaxRegistersPerMultiprocessor: return card.regsPerMultiprocessor;
    case cudaDevAttrMaxBlockDimX: return card.maxThreadsDim[0];
    case cudaDevAttrMaxBlockDimY: return card.maxThreadsDim[1];
    case cudaDevAttrMaxBlockDimZ: return card.maxThreadsDim[2];
    case cudaDevAttrMaxGridDimX: return card.maxGridSize[0];
    case cudaDevAttrMaxGridDimY: return card.maxGridSize[1];
    case cudaDevAttrMaxGridDimZ: return card.maxGridSize[2];
    case cudaDevAttrUnifiedAddressing: return card.unifiedAddressing;
    case cudaDevAttrManagedMemory: return card.managedMemory;
    case cudaDevAttrCanMapHostMemory: return card.canMapHostMemory;
    case cudaDevAttrAsyncEngineCount: return card.asyncEngineCount;
    case cudaDevAttrCooperativeLaunch: return card.cooperativeLaunch;
    default:
      throw sim::Unsupported(
          fmt::format("cudaDeviceGetAttribute for attribute {}", static_cast<int>(attribute)));
  }
}

}  // namespace

cudaError_t cudaGetDeviceCount(int* count) {
  return api_call([&](Runtime&) { return give(count, 1); });
}

cudaError_t cudaGetDevice(int* device) {
  return api_call([&](Runtime&) { return give(device, 0); });
}

cudaError_t cudaSetDevice(int device) {
  return api_call([&](Runtime&) { return device == 0 ? cudaSuccess : cudaErrorInvalidDevice; });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* found, int device) {
  return api_call(
      [&](Runtime&) { return device == 0 ? give(found, properties()) : cudaErrorInvalidDevice; });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return api_call([&](Runtime&) {
    return device == 0 ? give(value, attribute_value(attribute)) : cudaErrorInvalidDevice;
  });
}

cudaError_t cudaRuntimeGetVersion(int* version) { return give(version, CUDART_VERSION); }
cudaError_t cudaDriverGetVersion(int* version) { return give(version, CUDART_VERSION); }
