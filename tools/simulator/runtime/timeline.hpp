/// @file
/// The device's queue of work, its streams and its events.
#pragma once

#include <driver_types.h>

#include <algorithm>
#include <cstdint>
#include <map>

namespace sim {

/// An operation takes effect when it is submitted, which is one order that a GPU could choose.
/// It counts as finished only when the host has waited for it, or for a later one.
class Timeline {
 public:
  struct Event {
    bool is_timed = true;
    std::uint64_t work = 0;  ///< The operation that recorded it; 0 if none has.
    std::uint64_t nanoseconds = 0;
  };

  std::map<cudaEvent_t, Event> events;
  /// The last operation in each stream.
  std::map<cudaStream_t, std::uint64_t> streams = {
      {nullptr, 0}, {cudaStreamLegacy, 0}, {cudaStreamPerThread, 0}};

  /// Adds an operation to a stream, and returns its number.
  std::uint64_t submit(cudaStream_t stream, std::uint64_t duration) {
    nanoseconds_ += duration;
    return streams[stream] = ++submitted_;
  }

  void finish(std::uint64_t work) { finished_ = std::max(finished_, work); }

  /// A handle that has never been used, so that a stale one is always noticed.
  template <typename Handle>
  Handle new_handle() {
    return reinterpret_cast<Handle>(next_handle_ += 16);
  }

  [[nodiscard]] bool is_finished(std::uint64_t work) const { return work <= finished_; }
  [[nodiscard]] std::uint64_t submitted() const { return submitted_; }

  /// The simulated clock. It is a count of work, and says nothing of how fast a GPU would be.
  [[nodiscard]] std::uint64_t nanoseconds() const { return nanoseconds_; }

 private:
  std::uint64_t submitted_ = 0;
  std::uint64_t finished_ = 0;
  std::uint64_t nanoseconds_ = 0;
  std::uintptr_t next_handle_ = 0x1000;
};

}  // namespace sim
