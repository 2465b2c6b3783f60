#include <course/event_timer.hpp>

#include <course/cuda_check.hpp>

namespace course {

EventTimer::EventTimer(cudaStream_t stream) : stream_(stream) {
  CUDA_CHECK(cudaEventCreate(&start_));
  try {
    CUDA_CHECK(cudaEventCreate(&stop_));
  } catch (...) {
    cudaEventDestroy(start_);  // No destructor runs for an object whose constructor threw.
    throw;
  }
}

EventTimer::~EventTimer() {
  CUDA_CHECK_QUIETLY(cudaEventDestroy(start_));
  CUDA_CHECK_QUIETLY(cudaEventDestroy(stop_));
}

void EventTimer::start() { CUDA_CHECK(cudaEventRecord(start_, stream_)); }

float EventTimer::stop_ms() {
  CUDA_CHECK(cudaEventRecord(stop_, stream_));
  CUDA_CHECK(cudaEventSynchronize(stop_));
  float ms = 0;
  CUDA_CHECK(cudaEventElapsedTime(&ms, start_, stop_));
  return ms;
}

}  // namespace course
