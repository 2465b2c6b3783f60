/// @file
/// Atomics on one place take turns, whichever multiprocessors they come from.
#pragma once

#include <algorithm>
#include <vector>

#include "program/kernel.hpp"
#include "timing/card.hpp"
#include "timing/record/requests.hpp"

namespace sim::timing {

class HotSpots {
 public:
  HotSpots(const Card& card, const Kernel& kernel) : card_(card), kernel_(kernel) {}

  void add(const Instruction& atomic, const LineTouch& touch) {
    const double per_sector =
        (card_.atomic_line_interval - card_.atomic_word_interval) / (sectors_per_line - 1);
    double cycles = card_.atomic_word_interval - per_sector;
    for (unsigned sector = 0; sector < sectors_per_line; ++sector) {
      const unsigned turns = touch.turns[sector];
      if (turns == 0) continue;
      cycles += turns * per_sector;
      // A lock or a compare-and-swap loop has one winner for each round trip.
      const double in_sequence = atomic.polls && atomic.is_waiting ? card_.atomic_latency
                                 : atomic.type.is_float() ? turns * card_.float_atomic_interval
                                                          : 0;
      occupy(sectors_, touch.line * sectors_per_line + sector, in_sequence, atomic);
    }
    ++lines_;
    occupy(slices_, touch.line / lines_per_slice, cycles, atomic);
  }

  /// How long the busiest place takes.
  [[nodiscard]] double cycles() const { return longest_; }
  [[nodiscard]] double cycles_per_line() const { return longest_ / std::max(lines_, 1.0); }

  /// For each instruction, how much it has added to the busiest place of its time; or empty.
  [[nodiscard]] const std::vector<double>& blame() const { return blame_; }

 private:
  /// The L2 cache is cut into slices, each with one unit for atomics. Neighbouring lines share one:
  /// on an H100, a rate for 1, 8, 16 and 32 lines goes as 1, 2, 4 and 8.
  static constexpr unsigned lines_per_slice = 4;

  /// So many that places which share a counter are far from being the limit.
  static constexpr std::size_t counters = 4093;

  void occupy(std::vector<double>& places, std::uint64_t place, double cycles,
              const Instruction& atomic) {
    places.resize(counters);
    blame_.resize(kernel_.code.size());
    const double busy = places[place % counters] += cycles;
    if (busy <= longest_) return;
    blame_[kernel_.index_of(atomic)] += busy - longest_;
    longest_ = busy;
  }

  const Card& card_;
  const Kernel& kernel_;
  std::vector<double> slices_;
  std::vector<double> sectors_;
  std::vector<double> blame_;
  double longest_ = 0;
  double lines_ = 0;
};

}  // namespace sim::timing
