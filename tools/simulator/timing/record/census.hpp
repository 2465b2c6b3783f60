/// @file
/// Deals a launch's blocks out to the card's multiprocessors, and keeps the traces of one's share.
#pragma once

#include <queue>

#include "timing/record/trace.hpp"

namespace sim::timing {

class Census {
 public:
  Census(std::uint64_t blocks, unsigned multiprocessors, unsigned resident, double least_work);

  /// Counts a block that has ended, and moves from `trace` if it keeps it.
  void add(BlockTrace& trace, bool must_keep);

  /// Takes the blocks so far for a sample, and scales the totals to the whole grid.
  void scale_to_grid();

  std::vector<BlockTrace> kept;  ///< One of every `multiprocessors` blocks.
  double work = 0;
  double dram_bytes = 0;
  double busiest_work = 0;  ///< Of a multiprocessor.

  BlockTrace longest;  ///< Of the others, a late one with nearly the longest warp of all.
  double work_before_longest = 0;

  [[nodiscard]] std::uint64_t counted() const { return counted_; }

  /// How many blocks the card holds at once.
  [[nodiscard]] std::uint64_t first_wave() const { return first_wave_; }

 private:
  void deal(double block_work);
  [[nodiscard]] bool is_chosen(std::uint64_t block) const;

  std::uint64_t blocks_;
  unsigned multiprocessors_;
  std::uint64_t first_wave_;
  double least_work_;
  std::uint64_t counted_ = 0;
  std::uint64_t longest_length_ = 0;
  using Vacancy = std::pair<double, unsigned>;  ///< When, and on which multiprocessor.
  std::vector<std::vector<double>> places_;     ///< The work that each has had, by multiprocessor.
  std::priority_queue<Vacancy, std::vector<Vacancy>, std::greater<>> next_free_;
};

}  // namespace sim::timing
