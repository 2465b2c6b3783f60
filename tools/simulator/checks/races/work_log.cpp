#include "checks/races/work_log.hpp"

#include <utility>

namespace sim {
namespace {

/// A program that never waits must not fill the memory. Older work counts as over.
constexpr std::size_t most_unfinished_works = 16 * 1024;

/// What a stamp in the shadow has room for: over half an hour of nothing but barriers.
constexpr Time end_of_time = Time{1} << 34;

Time reach_of(const Frontier& frontier, StreamNumber stream) {
  const auto found = frontier.find(stream);
  return found == frontier.end() ? 0 : found->second;
}

}  // namespace

const Work::Residency& Work::block_of(unsigned slot, Time time) const {
  const std::vector<Residency>& blocks = places[slot / slots_a_block()];
  return *std::prev(std::partition_point(
      blocks.begin(), blocks.end(), [&](const Residency& block) { return block.start <= time; }));
}

Time WorkLog::tick() {
  if (++now_ == end_of_time) throw Unsupported("a program with over 17 billion synchronisations");
  return now_;
}

void WorkLog::begin(Work work, Frontier& after) {
  if (unfinished_.size() >= most_unfinished_works)
    forget_oldest_of(unfinished_.begin()->second.stream);
  horizon_ = work.start = tick();
  if (!unfinished_.empty()) current().end = std::min(current().end, work.start);
  for (const auto& [stream, starts] : streams_) {
    const auto first = std::upper_bound(starts.begin(), starts.end(), reach_of(after, stream));
    if (first != starts.end()) horizon_ = std::min(horizon_, *first);
  }
  work.microseconds = microseconds_of(after);
  before_current_ = after;
  after[work.stream] = work.start;
  streams_[work.stream].push_back(work.start);
  unfinished_.emplace(work.start, std::move(work));
}

std::uint64_t WorkLog::take_overlapped_bytes() {
  Work& latest = current();
  std::uint64_t bytes = 0;
  for (auto other = unfinished_.lower_bound(horizon_); other->first < latest.start; ++other) {
    Work& earlier = other->second;
    if (earlier.start <= reach_of(before_current_, earlier.stream)) continue;
    if (latest.kernel != nullptr) bytes += std::exchange(earlier.lone_bytes, 0);
    if (earlier.kernel != nullptr) bytes += std::exchange(latest.lone_bytes, 0);
  }
  return bytes;
}

void WorkLog::forget_oldest_of(StreamNumber stream) {
  std::deque<Time>& starts = streams_[stream];
  unfinished_.erase(starts.front());
  starts.pop_front();
  if (starts.empty()) streams_.erase(stream);
}

void WorkLog::finish(const Frontier& frontier) {
  for (const auto& [stream, reach] : frontier) {
    while (streams_.contains(stream) && streams_[stream].front() <= reach) forget_oldest_of(stream);
  }
}

bool WorkLog::is_over(const Frontier& frontier) const {
  Frontier left;
  merge(left, frontier);
  return left.empty();
}

bool WorkLog::keeps_host_waiting(const Frontier& frontier) const {
  return std::any_of(frontier.begin(), frontier.end(), [&](const auto& entry) {
    const auto work = unfinished_.find(entry.second);
    return work != unfinished_.end() && !work->second.is_staged;
  });
}

void WorkLog::merge(Frontier& into, const Frontier& from) const {
  for (const auto& [stream, reach] : from) into[stream] = std::max(into[stream], reach);
  std::erase_if(into, [&](const auto& entry) { return !unfinished_.contains(entry.second); });
}

double WorkLog::microseconds_of(const Frontier& frontier) const {
  double last = 0;
  for (const auto& [stream, reach] : frontier) {
    const auto work = unfinished_.find(reach);
    if (work != unfinished_.end()) last = std::max(last, work->second.microseconds);
  }
  return last;
}

Frontier WorkLog::everything() const {
  Frontier all;
  for (const auto& [stream, starts] : streams_) all[stream] = starts.back();
  return all;
}

const Work* WorkLog::unfinished(Time time) const {
  const auto after = unfinished_.upper_bound(time);
  if (after == unfinished_.begin()) return nullptr;
  const Work& work = std::prev(after)->second;
  return time < work.end ? &work : nullptr;
}

const Work* WorkLog::concurrent(Time time) const {
  const Work* const work = time < horizon_ ? nullptr : unfinished(time);
  return work != nullptr && work->start > reach_of(before_current_, work->stream) ? work : nullptr;
}

}  // namespace sim
