/// @file
/// A stopwatch for device work.
#pragma once

#include <cuda_runtime_api.h>

namespace course {

/// Measures, on the device's own clock, the work queued in a stream between start() and stop_ms().
/// It may be used again and again.
class EventTimer {
 public:
  /// Makes a timer for `stream`, which must outlive it.
  explicit EventTimer(cudaStream_t stream = nullptr);
  EventTimer(const EventTimer&) = delete;
  EventTimer& operator=(const EventTimer&) = delete;
  ~EventTimer();

  /// Marks the start. It does not wait.
  void start();

  /// Waits for the work queued since start(), and returns the milliseconds that it took.
  /// @throws CudaError if that work failed, or if start() was never called.
  float stop_ms();

 private:
  cudaStream_t stream_;
  cudaEvent_t start_ = nullptr;
  cudaEvent_t stop_ = nullptr;
};

}  // namespace course
