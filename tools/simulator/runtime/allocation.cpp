// Allocating and freeing, and asking about pointers and symbols.
#include "execution/device.hpp"
#include "runtime/runtime.hpp"

using sim::Address, sim::api_call, sim::give, sim::Region, sim::Runtime;

namespace {

cudaError_t allocate(void** pointer, std::size_t size, Region::Kind kind) {
  return api_call([&](Runtime& state) {
    if (pointer == nullptr || size == 0) return give(pointer, nullptr);
    Region* const region = state.memory.allocate(kind, size);
    if (region == nullptr) return cudaErrorMemoryAllocation;
    region->made_at = sim::HostStack::here();
    ++state.counts.allocations;
    return give(pointer, reinterpret_cast<void*>(region->address));
  });
}

cudaError_t release(void* pointer, std::initializer_list<Region::Kind> kinds) {
  return api_call([&](Runtime& state) {
    if (pointer == nullptr) return cudaSuccess;
    if (const cudaError_t status = state.wait_for_all(); status != cudaSuccess) return status;
    const auto address = reinterpret_cast<Address>(pointer);
    Region* const region = state.memory.holding(address, 1);
    if (region == nullptr || region->address != address || !region->name.empty() ||
        std::find(kinds.begin(), kinds.end(), region->kind) == kinds.end()) {
      return cudaErrorInvalidValue;
    }
    region->freed_at = sim::HostStack::here();
    state.memory.free(*region);
    ++state.counts.frees;
    return cudaSuccess;
  });
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, size_t size) {
  return allocate(pointer, size, Region::Kind::device);
}
cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t /*stream*/) {
  return cudaMalloc(pointer, size);
}
cudaError_t cudaMallocHost(void** pointer, size_t size) {
  return allocate(pointer, size, Region::Kind::pinned);
}
cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned /*flags*/) {
  return cudaMallocHost(pointer, size);
}

cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned /*flags*/) {
  return allocate(pointer, size, Region::Kind::managed);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  if (pitch == nullptr) return api_call([](Runtime&) { return cudaErrorInvalidValue; });
  *pitch = (width + 511) / 512 * 512;
  std::size_t size = 0;
  const bool overflows = *pitch < width || __builtin_mul_overflow(*pitch, height, &size);
  return cudaMalloc(pointer, overflows ? SIZE_MAX : size);
}

cudaError_t cudaFree(void* pointer) {
  return release(pointer, {Region::Kind::device, Region::Kind::managed});
}
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t /*stream*/) { return cudaFree(pointer); }
cudaError_t cudaFreeHost(void* pointer) { return release(pointer, {Region::Kind::pinned}); }

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return api_call([&](Runtime& state) {
    give(free, state.memory.free_bytes());
    give(total, sim::device::memory_bytes);
    return cudaSuccess;
  });
}

cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned /*flags*/) {
  return api_call([&](Runtime& state) {
    const Region* const region = state.memory.holding(reinterpret_cast<Address>(on_host), 1);
    return region != nullptr && region->is_on_host() ? give(on_device, on_host)
                                                     : cudaErrorInvalidValue;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return api_call([&](Runtime& state) {
    cudaPointerAttributes found{};
    const Region* const region = state.memory.holding(reinterpret_cast<Address>(pointer), 1);
    void* const same = const_cast<void*>(pointer);
    found.device = region == nullptr ? cudaInvalidDeviceId : 0;
    found.devicePointer = region == nullptr ? nullptr : same;
    found.hostPointer = region == nullptr || region->is_on_host() ? same : nullptr;
    if (region != nullptr) {
      found.type = region->kind == Region::Kind::pinned ? cudaMemoryTypeHost : cudaMemoryTypeDevice;
      if (region->kind == Region::Kind::managed) found.type = cudaMemoryTypeManaged;
    }
    return give(attributes, found);
  });
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return api_call([&](Runtime& state) {
    const Region* const region = state.registry.variable_at(symbol);
    return region == nullptr ? cudaErrorInvalidSymbol
                             : give(pointer, reinterpret_cast<void*>(region->address));
  });
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  return api_call([&](Runtime& state) {
    const Region* const region = state.registry.variable_at(symbol);
    return region == nullptr ? cudaErrorInvalidSymbol : give(size, region->size);
  });
}
