/// @file
/// Keeps a thread's local arrays apart, although they lie side by side in its frame.
#pragma once

#include <algorithm>

#include "execution/state.hpp"

namespace sim {

/// What an address in local memory points to.
struct LocalPlace {
  Address address = 0;                ///< Without the number of its array.
  const LocalArray* array = nullptr;  ///< That the pointer was made from, if that is known.
  std::int64_t offset = 0;            ///< Into that array.

  [[nodiscard]] bool leaves_array(unsigned size) const {
    return array != nullptr && (offset < 0 || offset + size > array->size);
  }
};

inline LocalPlace local_place(const Warp& warp, unsigned lane, Address address) {
  const Kernel& kernel = warp.launch->kernel;
  const Address number = (address + local_spacing / 2) / local_spacing;
  if (number == 0 || number > kernel.local_arrays.size()) return {address};
  address -= number * local_spacing;
  const LocalArray& array = kernel.local_arrays[number - 1];
  // In a recursion, the pointer may be to any call's array.
  if (std::ranges::count(warp.frames[lane], array.routine, &Frame::callee) > 1) return {address};
  const Address frame = warp.registers.get(kernel.routines[array.routine].frame, lane);
  return {address, &array, static_cast<std::int64_t>(address - frame - array.offset)};
}

}  // namespace sim
