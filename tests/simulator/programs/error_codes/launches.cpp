// Launching kernels, and asking how they would fit.
#include <cuda_runtime.h>

#include "kernels.hpp"
#include "trial.hpp"

namespace trial {
namespace {

constexpr int usual_shared_limit = 48 * 1024;
constexpr cudaFuncAttribute dynamic_limit = cudaFuncAttributeMaxDynamicSharedMemorySize;
constexpr cudaFuncAttribute carveout = cudaFuncAttributePreferredSharedMemoryCarveout;
const void* const not_a_kernel = &usual_shared_limit;
const void* const null_kernel = nullptr;

cudaError_t launch_extended(const void* kernel, dim3 grid, dim3 block, bool cooperative) {
  cudaLaunchAttribute option{};
  option.id = cudaLaunchAttributeCooperative;
  option.val.cooperative = 1;
  const cudaLaunchConfig_t configuration{grid, block, 0, nullptr, &option, cooperative ? 1U : 0U};
  return cudaLaunchKernelExC(&configuration, kernel, nullptr);
}

cudaError_t occupancy(int* blocks, const void* kernel, int threads, std::size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared_bytes);
}

}  // namespace

GROUP(launches) {
  TRY(launch(1, 1024));
  TRY(launch(1, 1025));
  TRY(launch(0, 1));
  TRY(launch(1, 0));
  TRY(launch({1, 0}, 1));
  TRY(launch(1, {32, 33}));
  TRY(launch(1, {1, 1, 64}));
  TRY(launch(1, {1, 1, 65}));
  TRY(launch({1, 65535}, 1));
  TRY(launch({1, 65536}, 1));
  TRY(launch({1, 1, 65536}, 1));
  TRY(launch(1U << 31, 1));
  TRY(launch(1, 1, usual_shared_limit));
  TRY(launch(1, 1, usual_shared_limit + 1));
  TRY(cudaLaunchKernel(plain_kernel, 1, 32, nullptr, 0, nullptr));
  TRY(cudaLaunchKernel(plain_kernel, 1, 1025, nullptr, 0, nullptr));
  TRY(cudaLaunchKernel(bounded_kernel, 1, 128, nullptr, 0, nullptr));
  TRY(cudaLaunchKernel(bounded_kernel, 1, 129, nullptr, 0, nullptr));
  TRY(cudaLaunchKernel(sharing_kernel, 1, 1, nullptr, usual_shared_limit - 1024, nullptr));
  TRY(cudaLaunchKernel(sharing_kernel, 1, 1, nullptr, usual_shared_limit - 1023, nullptr));
  TRY(launch_extended(plain_kernel, 2, 32, false));
  TRY(launch_extended(plain_kernel, 0, 32, false));
  TRY(launch_extended(plain_kernel, 1, 1025, false));
  TRY(cudaDeviceSynchronize());
  TRY(cudaLaunchKernel(null_kernel, 1, 1, nullptr, 0, nullptr));
  TRY(cudaLaunchKernel(not_a_kernel, 1, 1, nullptr, 0, nullptr));
}

GROUP(cooperative_launches) {
  int each = 0;
  TRY(occupancy(&each, plain_kernel, 256, 0));
  const int most = each * attribute(cudaDevAttrMultiProcessorCount);
  TRY(cudaLaunchCooperativeKernel(plain_kernel, most, 256, nullptr));
  TRY(cudaLaunchCooperativeKernel(plain_kernel, most + 1, 256, nullptr));
  TRY(cudaLaunchCooperativeKernel(plain_kernel, dim3(most, 2), 256, nullptr));
  TRY(cudaLaunchCooperativeKernel(plain_kernel, most, 256, nullptr, usual_shared_limit));
  TRY(cudaLaunchCooperativeKernel(plain_kernel, 0, 256, nullptr));
  TRY(cudaLaunchCooperativeKernel(plain_kernel, 1, 1025, nullptr));
  TRY(cudaLaunchCooperativeKernel(plain_kernel, 1, 1, nullptr, usual_shared_limit + 1));
  TRY(cudaLaunchCooperativeKernel(bounded_kernel, 1, 129, nullptr));
  TRY(launch_extended(plain_kernel, most, 256, true));
  TRY(launch_extended(plain_kernel, most + 1, 256, true));
  TRY(cudaDeviceSynchronize());
  TRY(cudaLaunchCooperativeKernel(null_kernel, 1, 1, nullptr));
}

GROUP(kernel_queries) {
  cudaFuncAttributes found{};
  TRY(cudaFuncGetAttributes(&found, sharing_kernel));
  SHOW(found.sharedSizeBytes);
  SHOW(found.maxDynamicSharedSizeBytes);
  SHOW(found.maxThreadsPerBlock);
  SHOW(found.ptxVersion);
  SHOW(found.preferredShmemCarveout);
  TRY(cudaFuncGetAttributes(&found, bounded_kernel));
  SHOW(found.maxThreadsPerBlock);
  TRY(cudaFuncGetAttributes(nullptr, plain_kernel));

  int blocks = -1;
  TRY(occupancy(&blocks, plain_kernel, 1024, 0));
  SHOW(blocks * 1024 == attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / 1024 * 1024);
  TRY(occupancy(&blocks, plain_kernel, 1025, 0));
  SHOW(blocks);
  TRY(occupancy(&blocks, bounded_kernel, 256, 0));
  SHOW(blocks > 0);
  TRY(occupancy(&blocks, plain_kernel, 32, usual_shared_limit + 1));
  SHOW(blocks > 0);
  TRY(occupancy(&blocks, plain_kernel, 32, 1 << 20));
  SHOW(blocks);
  TRY(occupancy(&blocks, plain_kernel, 0, 0));
  TRY(occupancy(&blocks, plain_kernel, -1, 0));
  TRY(occupancy(nullptr, plain_kernel, 32, 0));
  TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, plain_kernel, 32, 0,
                                                             no_flag));

  const int largest = attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  TRY(cudaFuncSetAttribute(plain_kernel, dynamic_limit, largest + 1));
  TRY(cudaFuncSetAttribute(sharing_kernel, dynamic_limit, largest));
  TRY(cudaFuncSetAttribute(plain_kernel, dynamic_limit, -1));
  TRY(cudaFuncSetAttribute(plain_kernel, dynamic_limit, largest));
  TRY(launch(1, 1, largest));
  TRY(cudaFuncSetAttribute(plain_kernel, dynamic_limit, 100));
  TRY(launch(1, 1, 101));
  TRY(cudaFuncSetAttribute(plain_kernel, dynamic_limit, 0));
  TRY(launch(1, 1, 1));
  TRY(cudaFuncSetAttribute(plain_kernel, carveout, 50));
  TRY(cudaFuncSetAttribute(plain_kernel, carveout, 101));
  TRY(cudaFuncSetAttribute(plain_kernel, static_cast<cudaFuncAttribute>(1), 0));
  TRY(cudaFuncSetCacheConfig(plain_kernel, cudaFuncCachePreferShared));

  TRY(cudaFuncGetAttributes(&found, null_kernel));
  TRY(cudaFuncSetAttribute(null_kernel, carveout, 50));
  TRY(cudaFuncSetCacheConfig(null_kernel, cudaFuncCachePreferL1));
  TRY(occupancy(&blocks, null_kernel, 32, 0));
}

}  // namespace trial
