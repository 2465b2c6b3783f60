// What a program may set for the whole device.
#include "runtime/runtime.hpp"

using sim::api_call, sim::give, sim::Runtime;

namespace {

cudaError_t set_device_flags(Runtime& state, unsigned flags) {
  const unsigned schedule = flags & cudaDeviceScheduleMask;
  const bool has_two_schedules = (schedule & (schedule - 1)) != 0;
  if ((flags & ~cudaDeviceMask) != 0 || has_two_schedules) return cudaErrorInvalidValue;
  state.device_settings.flags = flags;
  return cudaSuccess;
}

/// Runs `body(value)` on a limit that the card has.
template <typename Body>
cudaError_t with_limit(cudaLimit limit, Body body) {
  return api_call([&](Runtime& state) -> cudaError_t {
    const auto found = state.device_settings.limits.find(limit);
    if (found != state.device_settings.limits.end()) return body(found->second);
    return limit == cudaLimitDevRuntimeSyncDepth ? cudaErrorUnsupportedLimit
                                                 : cudaErrorInvalidValue;
  });
}

}  // namespace

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return api_call([&](Runtime& state) { return set_device_flags(state, flags); });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  // With unified addresses, pinned memory is always mapped.
  return api_call(
      [&](Runtime& state) { return give(flags, state.device_settings.flags | cudaDeviceMapHost); });
}

cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags) {
  return api_call([&](Runtime& state) {
    if (device != 0) return cudaErrorInvalidDevice;
    return (flags & cudaInitDeviceFlagsAreValid) != 0 ? set_device_flags(state, device_flags)
                                                      : cudaSuccess;
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return with_limit(limit, [&](std::size_t current) { return give(value, current); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return with_limit(limit, [&](std::size_t& current) {
    constexpr std::size_t largest_stack = 512 * 1024;
    if (limit == cudaLimitStackSize && value > largest_stack) return cudaErrorInvalidValue;
    if (limit == cudaLimitMaxL2FetchGranularity && value > 128) return cudaErrorInvalidValue;
    current = value;
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* cache) {
  return api_call([&](Runtime& state) { return give(cache, state.device_settings.cache); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache cache) {
  return api_call([&](Runtime& state) {
    if (static_cast<unsigned>(cache) > cudaFuncCachePreferEqual) return cudaErrorInvalidValue;
    state.device_settings.cache = cache;
    return cudaSuccess;
  });
}

// As on a GPU with no profiler attached, these do nothing. Their header is a package of its own.
extern "C" cudaError_t cudaProfilerStart() {
  return api_call([](Runtime&) { return cudaSuccess; });
}

extern "C" cudaError_t cudaProfilerStop() { return cudaProfilerStart(); }
