/// @file
/// The memory that outlives a kernel: buffers and module variables.
#pragma once

#include <map>
#include <vector>

#include "memory/region.hpp"
#include "memory/texture.hpp"

namespace sim {

/// Device addresses are far apart and never reused, so a stray one can be traced to its buffer.
class GlobalMemory {
 public:
  explicit GlobalMemory(std::uint64_t capacity) : capacity_(capacity) {}
  GlobalMemory(const GlobalMemory&) = delete;
  GlobalMemory& operator=(const GlobalMemory&) = delete;
  ~GlobalMemory();

  /// A new region of zeros, or null if the device has no room.
  /// @throws std::bad_alloc if the machine has none.
  Region* allocate(Region::Kind kind, std::uint64_t size);

  /// Makes the program's own bytes a pinned region. Null if some of them are in one already.
  Region* borrow(void* bytes, std::uint64_t size);

  /// Gives a freed device region new bytes. False if the device has no room.
  bool revive(Region& region);

  /// Gives the bytes back. The region stays known, as freed, unless it was borrowed.
  void free(Region& region);

  /// The region, freed or not, that `address` is in or close to; null if there is none.
  [[nodiscard]] Region* near(Address address);

  /// The live region that holds all of `[address, address + length)`; null if there is none.
  [[nodiscard]] Region* holding(Address address, std::uint64_t length);

  /// Lets an answer use the region near `address`, and any that pointers in it lead to.
  void hand_over(Address address);

  [[nodiscard]] std::uint64_t capacity() const { return capacity_; }
  [[nodiscard]] std::uint64_t free_bytes() const { return capacity_ - device_bytes_; }

  std::uint64_t heap_bytes = 0;  ///< That kernels have got from `malloc`, and not freed.

  std::map<std::uint64_t, Texture> textures;  ///< And surfaces, by their handles.

  /// The regions that have not been freed.
  [[nodiscard]] std::vector<Region*> live_regions();

  /// Notes where the host keeps its stand-in for a `__device__` variable, to explain its misuse.
  void add_placeholder(Address address, std::uint64_t size, std::string name);

  /// The name of the variable whose stand-in holds `address`; null if there is none.
  [[nodiscard]] const std::string* placeholder_at(Address address) const;

 private:
  std::map<Address, std::pair<std::uint64_t, std::string>> placeholders_;
  std::map<Address, Region> regions_;
  std::uint64_t capacity_;
  std::uint64_t device_bytes_ = 0;
  std::uint64_t pinned_bytes_ = 0;  ///< At most four times the capacity.
  Address next_address_ = device_memory_start;
};

}  // namespace sim
