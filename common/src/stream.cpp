#include <course/stream.hpp>

#include <course/cuda_check.hpp>

#include <utility>

namespace course {

Stream::Stream() { CUDA_CHECK(cudaStreamCreate(&stream_)); }

Stream::Stream(Stream&& other) noexcept : stream_(std::exchange(other.stream_, nullptr)) {}

Stream& Stream::operator=(Stream other) noexcept {
  std::swap(stream_, other.stream_);
  return *this;
}

Stream::~Stream() {
  if (stream_ != nullptr) CUDA_CHECK_QUIETLY(cudaStreamDestroy(stream_));
}

void Stream::synchronize() const { CUDA_CHECK(cudaStreamSynchronize(stream_)); }

}  // namespace course
