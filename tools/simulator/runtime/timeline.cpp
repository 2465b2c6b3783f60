#include "runtime/timeline.hpp"

namespace sim {

cudaStream_t Timeline::add_stream(unsigned flags, int priority) {
  const std::uintptr_t number = new_handle();
  auto* const handle = reinterpret_cast<cudaStream_t>(number);
  streams_[handle] = {number, flags, priority};
  return handle;
}

cudaEvent_t Timeline::add_event(bool is_timed) {
  auto* const handle = reinterpret_cast<cudaEvent_t>(new_handle());
  events[handle] = {is_timed};
  return handle;
}

Timeline::Stream* Timeline::stream(cudaStream_t handle) {
  if (handle == nullptr || handle == cudaStreamLegacy) return &default_;
  if (handle == cudaStreamPerThread) {
    return &per_thread_.try_emplace(std::this_thread::get_id(), Stream{new_handle()}).first->second;
  }
  const auto found = streams_.find(handle);
  return found == streams_.end() ? nullptr : &found->second;
}

const Frontier& Timeline::before_next_in(Stream& stream) {
  if (stream.flags != cudaStreamNonBlocking) {
    log_.merge(stream.after, &stream == &default_ ? blocking_ : default_.after);
  }
  return stream.after;
}

void Timeline::submit(Stream& stream, HostStack submitted_at) {
  before_next_in(stream);
  log_.begin({stream.number, std::move(submitted_at)}, stream.after);
  if (stream.flags != cudaStreamNonBlocking) log_.merge(blocking_, stream.after);
}

void Timeline::reset() {
  events.clear();
  streams_.clear();
}

}  // namespace sim
