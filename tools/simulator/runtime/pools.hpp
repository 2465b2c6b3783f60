/// @file
/// The device's memory pools, and which buffers came from each.
#pragma once

#include <driver_types.h>

#include <algorithm>
#include <map>

#include "memory/region.hpp"

namespace sim {

class Pools {
 public:
  struct Pool {
    std::map<cudaMemPoolAttr, std::uint64_t> attributes = {
        {cudaMemPoolReuseFollowEventDependencies, 1},
        {cudaMemPoolReuseAllowOpportunistic, 1},
        {cudaMemPoolReuseAllowInternalDependencies, 1},
        {cudaMemPoolAttrReleaseThreshold, 0},
        {cudaMemPoolAttrReservedMemCurrent, 0},
        {cudaMemPoolAttrReservedMemHigh, 0},
        {cudaMemPoolAttrUsedMemCurrent, 0},
        {cudaMemPoolAttrUsedMemHigh, 0}};

    /// Adds to the bytes in use.
    void count(std::int64_t bytes) {
      const std::uint64_t used = attributes[cudaMemPoolAttrUsedMemCurrent] += bytes;
      attributes[cudaMemPoolAttrReservedMemCurrent] = used;
      for (const auto highest : {cudaMemPoolAttrReservedMemHigh, cudaMemPoolAttrUsedMemHigh}) {
        attributes[highest] = std::max(attributes[highest], used);
      }
    }
  };

  static cudaMemPool_t default_handle() { return handle_of(1); }

  /// The one that cudaMallocAsync uses.
  cudaMemPool_t current = default_handle();

  /// Its handle has never been used, so that a stale one is always noticed.
  cudaMemPool_t add() { return pools_.try_emplace(handle_of(++made_)).first->first; }

  /// Null if there is no such pool.
  Pool* find(cudaMemPool_t handle) { return pools_.contains(handle) ? &pools_[handle] : nullptr; }

  /// Its buffers stay until they are freed.
  void remove(cudaMemPool_t handle) {
    pools_.erase(handle);
    if (current == handle) current = default_handle();
  }

  [[nodiscard]] bool holds(const Region& region) const { return owners_.contains(&region); }

  void on_allocate(const Region& region, cudaMemPool_t handle) {
    owners_[&region] = handle;
    find(handle)->count(static_cast<std::int64_t>(region.size));
  }

  void on_free(const Region& region) {
    const auto owner = owners_.extract(&region);
    Pool* const pool = owner.empty() ? nullptr : find(owner.mapped());
    if (pool != nullptr) pool->count(-static_cast<std::int64_t>(region.size));
  }

 private:
  static cudaMemPool_t handle_of(std::uintptr_t number) {
    return reinterpret_cast<cudaMemPool_t>(16 * number);
  }

  std::map<cudaMemPool_t, Pool> pools_ = {{default_handle(), {}}};
  std::map<const Region*, cudaMemPool_t> owners_;
  std::uintptr_t made_ = 1;
};

}  // namespace sim
