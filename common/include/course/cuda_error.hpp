/// @file
/// The exception that a failed CUDA call becomes.
#pragma once

#include <cuda_runtime_api.h>

#include <stdexcept>

/// The small toolbox that every lab shares.
namespace course {

/// A CUDA call failed. `what()` names the file, the line, the call and the error.
class CudaError : public std::runtime_error {
 public:
  /// Describes `expression`, at `file` and `line`, which returned `code`.
  CudaError(cudaError_t code, const char* expression, const char* file, int line);

  /// Returns what the call returned.
  cudaError_t code() const noexcept { return code_; }

 private:
  cudaError_t code_;
};

}  // namespace course
