// Launches that leave almost no gap between one kernel and the next.
//
// From compute capability 9.0, a kernel can start while the previous one of its stream still runs.
// This is called *programmatic dependent launch*. It hides the time that a launch takes.
#pragma once

#include "tuned/matrix.cuh"

#include <course/cuda_check.hpp>

namespace determinant::tuned {

/// Waits until the previous kernel has finished. Call it before any access to global memory.
__device__ inline void wait_for_previous_kernel() {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
#endif
}

/// Lets the next kernel start, once every block of this one has made this call.
__device__ inline void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}

/// A launch with the attributes that `<<< >>>` cannot express.
class Launch {
 public:
  Launch(dim3 blocks, int threads, const Queue& queue)
      : config_{blocks, dim3(threads), 0, queue.stream, nullptr, 0},
        starts_early_(queue.can_start_early) {}

  void make_one_cluster() {
    add(cudaLaunchAttributeClusterDimension).clusterDim = {config_.gridDim.x, 1, 1};
  }

  void make_cooperative() {
    add(cudaLaunchAttributeCooperative).cooperative = 1;
    starts_early_ = false;
  }

  template <typename... Parameters>
  void operator()(void (*kernel)(Parameters...), Parameters... arguments) {
    if (starts_early_) {
      add(cudaLaunchAttributeProgrammaticStreamSerialization)
          .programmaticStreamSerializationAllowed = 1;
    }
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
  bool starts_early_;
  cudaLaunchAttribute attributes_[2]{};
};

}  // namespace determinant::tuned
