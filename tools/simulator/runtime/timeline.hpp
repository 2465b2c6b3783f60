/// @file
/// The device's streams and events, and the order that they put work in.
#pragma once

#include <driver_types.h>
#include <pthread.h>

#include "checks/races/work_log.hpp"

namespace sim {

/// Whether this thread's call is from code that was compiled with `--default-stream per-thread`.
inline thread_local bool means_per_thread_stream = false;

struct Capture;

/// Work takes effect when it is submitted, which is one order that a GPU could choose. The checks
/// go by the order that CUDA promises, and to them it is over only once the host has waited for it.
class Timeline {
 public:
  /// The capture that a stream or an event was last part of, and the nodes that it has got to.
  struct Captured {
    std::shared_ptr<Capture> capture;
    std::vector<std::size_t> last_nodes;
  };

  struct Stream {
    StreamNumber number = 0;
    unsigned flags = cudaStreamDefault;
    int priority = 0;
    Frontier after{};  ///< What its next work will follow.
    bool was_queried = false;
    Captured captured{};
  };

  struct Event {
    bool is_timed = true;
    Time recorded_at = 0;  ///< 0 if it never was.
    Frontier after{};
    double nanoseconds = 0;
    bool was_queried = false;
    Captured captured{};
  };

  explicit Timeline(WorkLog& log) : log_(log) {}

  std::map<cudaEvent_t, Event> events;

  cudaStream_t add_stream(unsigned flags, int priority) {
    const std::uintptr_t number = new_handle();
    auto* const handle = reinterpret_cast<cudaStream_t>(number);
    streams_[handle] = {number, flags, priority};
    return handle;
  }

  cudaEvent_t add_event(bool is_timed) {
    auto* const handle = reinterpret_cast<cudaEvent_t>(new_handle());
    events[handle] = {is_timed};
    return handle;
  }

  /// Returns false if the handle is not one from `add_stream`.
  bool remove_stream(cudaStream_t handle) { return streams_.erase(handle) != 0; }

  /// Null if there is no such stream.
  Stream* stream(cudaStream_t handle) {
    if (handle == nullptr)
      handle = means_per_thread_stream ? cudaStreamPerThread : cudaStreamLegacy;
    if (handle == cudaStreamLegacy) return &default_;
    if (handle == cudaStreamPerThread) {
      return &per_thread_.try_emplace(pthread_self(), Stream{new_handle()}).first->second;
    }
    const auto found = streams_.find(handle);
    return found == streams_.end() ? nullptr : &found->second;
  }

  [[nodiscard]] bool is_default(const Stream& stream) const { return &stream == &default_; }

  /// All but the default stream.
  std::vector<Stream*> made_streams() {
    std::vector<Stream*> all;
    all.reserve(streams_.size() + per_thread_.size());
    for (auto& [handle, stream] : streams_) all.push_back(&stream);
    for (auto& [thread, stream] : per_thread_) all.push_back(&stream);
    return all;
  }

  /// All that work submitted to `stream` now would follow. The default stream waits for the other
  /// blocking ones, and they for it.
  const Frontier& before_next_in(Stream& stream) {
    if (stream.flags != cudaStreamNonBlocking) {
      log_.merge(stream.after, &stream == &default_ ? blocking_ : default_.after);
    }
    return stream.after;
  }

  /// Makes the work of the caller's CUDA call the log's current one.
  void submit(Stream& stream, HostStack submitted_at) {
    before_next_in(stream);
    log_.begin({stream.number, std::move(submitted_at)}, stream.after);
    if (stream.flags != cudaStreamNonBlocking) log_.merge(blocking_, stream.after);
  }

  /// Forgets every stream and event that the program made.
  void reset() {
    events.clear();
    streams_.clear();
    per_thread_.clear();
  }

  /// The counting clock, which tests read: one for each warp instruction, and for 16 bytes of a
  /// copy.
  std::uint64_t nanoseconds = 0;

 private:
  /// A handle that has never been used, so that a stale one is always noticed.
  std::uintptr_t new_handle() { return next_handle_ += 16; }

  WorkLog& log_;
  Stream default_;
  Frontier blocking_;
  std::map<cudaStream_t, Stream> streams_;
  std::map<pthread_t, Stream> per_thread_;
  std::uintptr_t next_handle_ = 0x1000;
};

}  // namespace sim
