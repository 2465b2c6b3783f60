/// @file
/// What a thread has learnt, through fences and atomics, of other threads' progress.
#pragma once

#include <memory>

#include "checks/races/work_log.hpp"

namespace sim {

/// A vector clock: for each subject, the time before which its accesses are known to be over.
///
/// When blocks take tickets from one counter, each learns all that the one before it knew, so a
/// copy must cost nothing and a small change little. This is therefore an immutable radix tree,
/// whose versions share their nodes.
class Knowledge {
 public:
  /// @name Subjects. A block is named by the time at which it started.
  /// @{
  using Subject = std::uint64_t;
  static constexpr Subject thread(Time block, unsigned index) { return block << 11 | index; }
  static constexpr Subject warp(Time block, unsigned index) { return thread(block, 1024 + index); }
  static constexpr Subject block(Time block) { return thread(block, 2047); }
  /// The atomic writes to one address.
  static constexpr Subject word(Address address) { return Subject{1} << 62 | address; }
  /// @}

  [[nodiscard]] bool empty() const { return roots_[0] == nullptr && roots_[1] == nullptr; }
  bool operator==(const Knowledge&) const = default;  ///< True only for the very same version.

  /// 0 for a subject of which nothing is known.
  [[nodiscard]] Time time_of(Subject subject) const;

  void add(Subject subject, Time time);

  /// Two large trees with little in common are replaced by their latest time, for every subject of
  /// their sort. That can hide a race, but keeps a kernel in which everybody meets everybody from
  /// taking quadratic time.
  void merge(const Knowledge& other);

  struct Node;

 private:
  std::array<std::shared_ptr<const Node>, 2> roots_;  ///< Of threads, and of words.
};

}  // namespace sim
