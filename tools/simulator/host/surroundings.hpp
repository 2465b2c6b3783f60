/// @file
/// What a process knows of one of its addresses: enough to find the array that it is in.
#pragma once

#include <array>

#include "host/heap.hpp"

namespace sim::host {

/// It has no pointers, so it can be sent to the judge as it is.
struct Surroundings {
  /// A call under way.
  struct Frame {
    std::uint64_t instruction = 0;  ///< As the program's file counts.
    Address base = 0;               ///< What the places of its variables count from.
  };

  Address address = 0;
  HeapBlock block{};
  Address load_address = 0;  ///< Of the program's file.
  /// Not 0 if the address is static, or on this thread's stack.
  std::uint64_t may_be_variable = 0;
  std::array<Frame, 64> frames{};
};

Surroundings surroundings_of(Address address, Address load_address);

}  // namespace sim::host
