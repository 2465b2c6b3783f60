/// @file
/// One buffer or variable, in any state space.
#pragma once

#include <cstddef>
#include <string>

#include "memory/address_map.hpp"
#include "report/host_line.hpp"

namespace sim {

struct Region {
  enum class Kind : std::uint8_t {
    device,    ///< From cudaMalloc.
    pinned,    ///< From cudaMallocHost; the host uses the same address.
    managed,   ///< From cudaMallocManaged; the host uses the same address.
    variable,  ///< `__device__`
    constant,  ///< `__constant__`
    shared,
    local,
    parameters
  };

  Kind kind = Kind::device;
  Address address = 0;
  std::uint64_t size = 0;
  std::byte* data = nullptr;  ///< Null once the region is freed.
  std::string name{};         ///< Of a variable.
  HostStack made_at{};
  HostStack freed_at{};
  bool is_borrowed = false;  ///< The program's own memory, from cudaHostRegister.
  bool is_graphs = false;    ///< A graph allocates it anew, at the same address, in each launch.
  bool is_private = false;   ///< The tests' own: to an answer under the judge, it is not there.

  /// True if all of `[start, start + length)` is inside the region.
  [[nodiscard]] bool covers(Address start, std::uint64_t length) const {
    return start - address <= size && length <= size - (start - address);
  }
  [[nodiscard]] bool is_freed() const { return data == nullptr; }
  [[nodiscard]] bool is_on_host() const { return kind == Kind::pinned || kind == Kind::managed; }
  /// False for a variable, and for what a kernel got from `malloc`.
  [[nodiscard]] bool is_from_host_call() const { return !made_at.empty(); }
  [[nodiscard]] std::byte* bytes_at(Address start) const { return data + (start - address); }
};

inline constexpr const char* array_name = "a CUDA array";

/// The region for a launch's arguments, which must outlive it.
Region parameter_region(void* arguments, std::uint64_t size);

/// Such as "a device buffer of 1040 bytes".
std::string describe(const Region& region);

/// Such as "partial[67]", or "byte 12 of a device buffer of 1040 bytes". The elements are taken to
/// be as large as the access, since PTX does not say.
std::string describe_place(const Region& region, std::uint64_t offset, unsigned access_size);

/// Adds notes for the lines that made and freed the region, where they are known.
void add_history(Fault& fault, const Region& region);

}  // namespace sim
