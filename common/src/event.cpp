#include <course/event.hpp>

#include <course/cuda_check.hpp>

#include <utility>

namespace course {

Event::Event() { CUDA_CHECK(cudaEventCreateWithFlags(&event_, cudaEventDisableTiming)); }

Event::Event(Event&& other) noexcept : event_(std::exchange(other.event_, nullptr)) {}

Event& Event::operator=(Event other) noexcept {
  std::swap(event_, other.event_);
  return *this;
}

Event::~Event() {
  if (event_ != nullptr) CUDA_CHECK_QUIETLY(cudaEventDestroy(event_));
}

}  // namespace course
