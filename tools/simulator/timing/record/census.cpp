#include "timing/record/census.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sim::timing {

Census::Census(std::uint64_t blocks, unsigned multiprocessors, unsigned resident, double least_work)
    : blocks_(blocks),
      multiprocessors_(multiprocessors),
      first_wave_(std::uint64_t{multiprocessors} * resident),
      least_work_(least_work),
      places_(multiprocessors, std::vector<double>(resident)) {
  for (unsigned i = 0; i < multiprocessors; ++i)
    next_free_.emplace(-static_cast<double>(first_wave_), i);
}

/// A block goes to the place that is free first. That depends on the blocks that the place has had,
/// and also on those beside it, which have slowed them down.
void Census::deal(double block_work) {
  const unsigned multiprocessor = next_free_.top().second;
  next_free_.pop();
  std::vector<double>& places = places_[multiprocessor];
  *std::ranges::min_element(places) += block_work;
  const double load = std::accumulate(places.begin(), places.end(), 0.0);
  busiest_work = std::max(busiest_work, load);
  const double free_at =
      *std::ranges::min_element(places) + load / static_cast<double>(places.size());
  // While it has an empty place, it comes before all that have none, in the order of its turn.
  const bool has_room = counted_ + multiprocessors_ <= first_wave_;
  next_free_.emplace(
      has_room ? static_cast<double>(counted_) - static_cast<double>(first_wave_) : free_at,
      multiprocessor);
}

/// The first wave goes round the multiprocessors. Later blocks go wherever a place is free, which
/// is as good as by chance.
bool Census::is_chosen(std::uint64_t block) const {
  const std::uint64_t round = block / multiprocessors_;
  const std::uint64_t in_round =
      std::min<std::uint64_t>(multiprocessors_, blocks_ - round * multiprocessors_);
  const std::uint64_t chosen =
      block < first_wave_ ? (blocks_ - 1) % multiprocessors_ / 2 : (mixed(round) >> 40) % in_round;
  return block % multiprocessors_ == chosen;
}

void Census::add(BlockTrace& trace, bool must_keep) {
  const std::uint64_t block = counted_++;
  trace.work = std::max(trace.work, least_work_);
  deal(trace.work);
  work += trace.work;
  dram_bytes += trace.dram_bytes;

  // Of two long blocks the later one matters more, since it ends later.
  const std::uint64_t length = trace.longest_warp().length;
  const bool is_long = 10 * length >= 9 * longest_length_;
  longest_length_ = std::max(longest_length_, length);
  if (must_keep || is_chosen(block)) {
    kept.push_back(std::move(trace));
  } else if (is_long) {
    work_before_longest = work - trace.work;
    std::swap(longest, trace);
  }
}

void Census::scale_to_grid() {
  const double scale = static_cast<double>(blocks_) / static_cast<double>(counted_);
  busiest_work = work / static_cast<double>(counted_) *
                 std::ceil(static_cast<double>(blocks_) / multiprocessors_);
  work *= scale;
  dram_bytes *= scale;
}

}  // namespace sim::timing
