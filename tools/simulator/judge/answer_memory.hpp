/// @file
/// What the judge makes of the answer's addresses, and which of its bytes the answer may have.
#pragma once

#include "link/mirror.hpp"
#include "runtime/runtime.hpp"

namespace sim {

/// No address from the answer is ever followed as it is. One in the answer's ordinary memory is
/// moved into a window, where a page fault fetches the bytes.
class AnswerMemory {
 public:
  /// The address that the judge uses for one of the answer's.
  Address take(Address address);

  /// The reverse; nothing if `address` is in no window.
  [[nodiscard]] std::optional<Address> in_answer(Address address) const;

  /// Returns pinned or managed bytes for the answer's host code. Those that the device may still be
  /// writing are held back, so an answer that hides an early read gains nothing.
  static std::string fetch(Address address, std::uint64_t size, link::Touch touch);

  /// Stores what the answer's host code has written to such memory.
  static void store(const link::Change& change);

 private:
  std::vector<Address> windows_;  ///< The answer's address at the start of each.
};

}  // namespace sim
