/// @file
/// Which lines a cache holds. It drops the least recently used line of a set.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "memory/address_map.hpp"
#include "memory/zeroed_array.hpp"
#include "timing/card.hpp"

namespace sim::timing {

/// A line is an address over `line_bytes`, and `Entry` is what the cache keeps of one.
template <typename Entry>
class Cache {
 public:
  explicit Cache(double bytes)
      : set_count_(
            std::max<std::uint64_t>(1, static_cast<std::uint64_t>(bytes) / line_bytes / ways)),
        sets_(set_count_) {}

  /// The entry of `line`. If it is new, it is all zeros, and `evicted` gets the one that it
  /// replaces.
  Entry& use(std::uint64_t line, Entry& evicted) {
    Set& set = set_of(line);
    const auto tag = static_cast<std::uint32_t>(mixed(line) >> 32) | 1;
    unsigned matches = 0;  // These loops have no branch, which would go astray all the time.
    for (unsigned way = 0; way < ways; ++way)
      matches |= static_cast<unsigned>(set.tags[way] == tag) << way;
    unsigned way = std::countr_zero(matches);
    if (matches == 0) {
      std::uint32_t oldest = UINT32_MAX;
      for (const std::uint32_t stamp : set.stamps) oldest = std::min(oldest, stamp);
      way = oldest == 0
                ? std::ranges::count_if(set.tags, [](std::uint32_t any) { return any != 0; })
                : oldest % ways;
      evicted = std::exchange(set.entries[way], {});
      set.tags[way] = tag;
    }
    uses_ = std::max(uses_ + ways, ways);
    set.stamps[way] = uses_ + way;
    return set.entries[way];
  }

  Entry& use(std::uint64_t line) {
    Entry evicted{};
    return use(line, evicted);
  }

  /// Only makes a coming `use` quicker.
  void expect(std::uint64_t line) const {
    __builtin_prefetch(&set_of(line).tags);
    __builtin_prefetch(&set_of(line).entries);
  }

 private:
  static constexpr unsigned ways = 8;
  static constexpr unsigned neighbours = 64;

  struct Set {
    std::array<std::uint32_t, ways> tags;    ///< A hash of each line; 0 for none.
    std::array<std::uint32_t, ways> stamps;  ///< Of its last use, with the way in the low bits.
    std::array<Entry, ways> entries;
  };

  /// A stride does not crowd into a few sets. Neighbouring lines go to neighbouring sets, which
  /// suits the caches of the machine that this runs on.
  [[nodiscard]] Set& set_of(std::uint64_t line) const {
    const std::uint64_t set =
        ((mixed(line / neighbours) >> 32) * set_count_ >> 32) + line % neighbours;
    return sets_[set < set_count_ ? set : set % set_count_];
  }

  std::uint64_t set_count_;
  ZeroedArray<Set> sets_;
  std::uint32_t uses_ = 0;  ///< When it wraps, a few lines are dropped too early.
};

}  // namespace sim::timing
