/// @file
/// A CUDA event that destroys itself.
#pragma once

#include <cuda_runtime_api.h>

namespace course {

/// Owns an event: a mark in a stream, for which the host or another stream can wait. It takes no
/// times, which makes it cheaper; for those, see EventTimer. It can be moved but not copied.
class Event {
 public:
  /// Creates an event that has not been recorded. A wait for it returns at once.
  Event();
  /// Takes the event of `other`, which is left with none.
  Event(Event&& other) noexcept;
  /// Destroys this event and takes that of `other`, which must be moved in.
  Event& operator=(Event other) noexcept;
  ~Event();

  /// Returns the handle to pass to `cudaEventRecord`, `cudaStreamWaitEvent` and the like.
  cudaEvent_t get() const noexcept { return event_; }

 private:
  cudaEvent_t event_ = nullptr;
};

}  // namespace course
