/// @file
/// A CUDA stream that destroys itself.
#pragma once

#include <cuda_runtime_api.h>

namespace course {

/// Owns a stream: a queue of device work that runs in order, and may overlap other streams' work.
/// It can be moved but not copied.
class Stream {
 public:
  /// Creates a stream.
  Stream();
  /// Takes the stream of `other`, which is left standing for the default stream.
  Stream(Stream&& other) noexcept;
  /// Destroys this stream and takes that of `other`, which must be moved in.
  Stream& operator=(Stream other) noexcept;
  ~Stream();

  /// Returns the handle to pass to launches and copies.
  cudaStream_t get() const noexcept { return stream_; }

  /// Waits for all the work queued so far.
  /// @throws CudaError if any of it failed.
  void synchronize() const;

 private:
  cudaStream_t stream_ = nullptr;
};

}  // namespace course
