/// @file
/// Stands in front of `malloc`, which `new` calls too, and keeps a list of the program's blocks.
#pragma once

#include <atomic>

#include "memory/address_map.hpp"

namespace sim::host {

struct HeapBlock {
  Address start = 0;
  std::uint64_t size = 0;
};

/// The block that holds `address`, or one that starts at 0.
HeapBlock heap_block_at(Address address);

/// The size of the latest request that the C library could not serve; 0 if there was none.
inline std::atomic<std::uint64_t> refused_bytes = 0;

}  // namespace sim::host
