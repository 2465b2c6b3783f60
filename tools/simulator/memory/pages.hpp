/// @file
/// Maps zeroed pages, which cost nothing until they are touched.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <map>

#include "memory/address_map.hpp"

namespace sim {

/// A cap on memory counts every page that may be written. So under the judge a large array starts
/// closed, and is opened piece by piece as it is touched: an answer pays only for what it uses.
class Pages {
 public:
  /// Null if the machine has no room.
  static void* map(std::size_t size) {
    const bool starts_closed = are_counted && size > 4 * piece;
    void* const start = mmap(nullptr, size, starts_closed ? PROT_NONE : PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) return nullptr;
    if (starts_closed) closed()[reinterpret_cast<Address>(start)] = size;
    return start;
  }

  static void unmap(void* start, std::size_t size) {
    if (are_counted) closed().erase(reinterpret_cast<Address>(start));
    munmap(start, size);
  }

  enum class Opening : std::uint8_t { not_closed, opened, no_room };

  /// For the handler of a fault at `address`.
  static Opening open(Address address) {
    const auto after = closed().upper_bound(address);
    if (after == closed().begin()) return Opening::not_closed;
    const auto [start, size] = *std::prev(after);
    if (address - start >= size) return Opening::not_closed;
    const std::size_t offset = (address - start) / piece * piece;
    return mprotect(reinterpret_cast<void*>(start + offset), std::min(piece, size - offset),
                    PROT_READ | PROT_WRITE) == 0
               ? Opening::opened
               : Opening::no_room;
  }

  static inline bool are_counted = false;

 private:
  static constexpr std::size_t piece = 1 << 20;

  static std::map<Address, std::size_t>& closed() {
    static auto& sizes = *new std::map<Address, std::size_t>;
    return sizes;
  }
};

}  // namespace sim
