// Launches that leave almost no gap between one kernel and the next.
#pragma once

#include <course/cuda_check.hpp>

#include <cuda_runtime.h>

namespace determinant::tuned {

/// Returns whether the GPU runs code for `kernel` that was compiled for compute capability 9.0 or
/// newer. Asking the device is not enough, because a new GPU can run code that was made for 7.5.
template <typename Kernel>
bool has_hopper_code(Kernel* kernel) {
  cudaFuncAttributes attributes;
  CUDA_CHECK(cudaFuncGetAttributes(&attributes, kernel));
  return attributes.ptxVersion >= 90;
}

/// A kernel that may start early must call this before it accesses global memory. It waits until
/// the previous kernel of the stream has finished, and then lets the next one start.
__device__ inline void wait_for_previous_kernel() {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}

/// A launch with the attributes that `<<< >>>` cannot express.
class Launch {
 public:
  Launch(dim3 blocks, int threads, std::size_t shared_bytes, cudaStream_t stream)
      : config_{blocks, dim3(threads), shared_bytes, stream} {}

  /// Lets the blocks start while the previous kernel runs: a *programmatic dependent launch*.
  void start_early() {
    add(cudaLaunchAttributeProgrammaticStreamSerialization).programmaticStreamSerializationAllowed =
        1;
  }

  void make_one_cluster() {
    add(cudaLaunchAttributeClusterDimension).clusterDim = {config_.gridDim.x, 1, 1};
  }

  void make_cooperative() { add(cudaLaunchAttributeCooperative).cooperative = 1; }

  template <typename... Parameters>
  void operator()(void (*kernel)(Parameters...), Parameters... arguments) {
    config_.attrs = attributes_;
    CUDA_CHECK(cudaLaunchKernelEx(&config_, kernel, arguments...));
  }

 private:
  cudaLaunchAttributeValue& add(cudaLaunchAttributeID id) {
    cudaLaunchAttribute& attribute = attributes_[config_.numAttrs++];
    attribute.id = id;
    return attribute.val;
  }

  cudaLaunchConfig_t config_;
  cudaLaunchAttribute attributes_[2]{};
};

}  // namespace determinant::tuned
