// Memory pools. A pool only hands out buffers here: nothing is kept for reuse, so it reserves
// exactly what is in use.
#include "runtime/runtime.hpp"

using sim::api_call, sim::give, sim::Pools, sim::Runtime;

namespace {

/// Runs `body(runtime, pool)` as a CUDA call, if the pool exists.
template <typename Body>
cudaError_t pool_call(cudaMemPool_t handle, Body body) {
  return api_call([&](Runtime& state) -> cudaError_t {
    if (Pools::Pool* const pool = state.pools.find(handle)) return body(state, *pool);
    return state.refuse(cudaErrorInvalidValue, "names a pool that does not exist",
                        "create the pool first, and destroy it only after its last use");
  });
}

bool is_switch(cudaMemPoolAttr attribute) {
  return attribute >= cudaMemPoolReuseFollowEventDependencies &&
         attribute <= cudaMemPoolReuseAllowInternalDependencies;
}

}  // namespace

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* handle, int device) {
  return api_call([&](Runtime&) {
    return device == 0 ? give(handle, Pools::default_handle()) : cudaErrorInvalidDevice;
  });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* handle, int device) {
  return api_call([&](Runtime& state) {
    return device == 0 ? give(handle, state.pools.current) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t handle) {
  return pool_call(handle, [&](Runtime& state, Pools::Pool&) {
    return device == 0 ? give(&state.pools.current, handle) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* handle, const cudaMemPoolProps* wanted) {
  return api_call([&](Runtime& state) {
    if (handle == nullptr || wanted == nullptr ||
        wanted->allocType != cudaMemAllocationTypePinned ||
        wanted->location.type == cudaMemLocationTypeInvalid) {
      return cudaErrorInvalidValue;
    }
    if (wanted->location.type != cudaMemLocationTypeDevice)
      throw sim::Unsupported("a memory pool on the host");
    return wanted->location.id == 0 ? give(handle, state.pools.add()) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t handle) {
  return pool_call(handle, [&](Runtime& state, Pools::Pool&) {
    if (handle == Pools::default_handle())
      return state.refuse(cudaErrorInvalidValue, "is given the default pool");
    state.pools.remove(handle);
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t handle, size_t /*bytes_to_keep*/) {
  return pool_call(handle, [](Runtime&, Pools::Pool&) { return cudaSuccess; });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t handle, cudaMemPoolAttr attribute, void* value) {
  return pool_call(handle, [&](Runtime&, Pools::Pool& pool) {
    if (!pool.attributes.contains(attribute)) return cudaErrorInvalidValue;
    return is_switch(attribute)
               ? give(static_cast<int*>(value), pool.attributes[attribute])
               : give(static_cast<std::uint64_t*>(value), pool.attributes[attribute]);
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t handle, cudaMemPoolAttr attribute, void* value) {
  return pool_call(handle, [&](Runtime&, Pools::Pool& pool) {
    if (value == nullptr || !pool.attributes.contains(attribute)) return cudaErrorInvalidValue;
    const std::uint64_t wanted =
        is_switch(attribute) ? *static_cast<int*>(value) != 0 : *static_cast<std::uint64_t*>(value);
    // The highest use so far can only be reset, and the present use cannot be set at all.
    const bool is_highest =
        attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
    if (!is_switch(attribute) && attribute != cudaMemPoolAttrReleaseThreshold &&
        !(is_highest && wanted == 0)) {
      return cudaErrorInvalidValue;
    }
    pool.attributes[attribute] = wanted;
    pool.count(0);
    return cudaSuccess;
  });
}
