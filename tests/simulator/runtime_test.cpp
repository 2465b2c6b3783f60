// What the runtime's calls do. Their error codes are in programs/error_codes.
#include <cuda_runtime.h>
#include <gmock/gmock.h>

#include <course/device_buffer.hpp>

namespace {

TEST(Runtime, CopiesAndSetsRows) {
  course::DeviceBuffer<char> device(8);
  ASSERT_EQ(cudaMemset(device.data(), '.', 8), cudaSuccess);
  ASSERT_EQ(cudaMemcpy2D(device.data() + 1, 4, "abXcdX", 3, 2, 2, cudaMemcpyHostToDevice),
            cudaSuccess);
  std::string host(8, ' ');
  ASSERT_EQ(cudaMemcpy(host.data(), device.data(), 8, cudaMemcpyDefault), cudaSuccess);
  EXPECT_EQ(host, ".ab..cd.");
}

int attribute(cudaDeviceAttr which) {
  int value = -1;
  EXPECT_EQ(cudaDeviceGetAttribute(&value, which, 0), cudaSuccess);
  return value;
}

TEST(Runtime, AttributesAgreeWithProperties) {
  cudaDeviceProp card{};
  ASSERT_EQ(cudaGetDeviceProperties(&card, 0), cudaSuccess);
  EXPECT_EQ(attribute(cudaDevAttrComputeCapabilityMajor), card.major);
  EXPECT_EQ(attribute(cudaDevAttrComputeCapabilityMinor), card.minor);
  EXPECT_EQ(attribute(cudaDevAttrMaxThreadsPerMultiProcessor), card.maxThreadsPerMultiProcessor);
  EXPECT_EQ(attribute(cudaDevAttrMaxBlocksPerMultiprocessor), card.maxBlocksPerMultiProcessor);
  EXPECT_EQ(attribute(cudaDevAttrMaxBlockDimZ), card.maxThreadsDim[2]);
  EXPECT_EQ(attribute(cudaDevAttrMaxGridDimY), card.maxGridSize[1]);
  EXPECT_EQ(attribute(cudaDevAttrMaxRegistersPerMultiprocessor), card.regsPerMultiprocessor);
  EXPECT_EQ(attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin), card.sharedMemPerBlockOptin);
  EXPECT_EQ(attribute(cudaDevAttrGlobalMemoryBusWidth), card.memoryBusWidth);
  EXPECT_EQ(attribute(cudaDevAttrConcurrentManagedAccess), card.concurrentManagedAccess);
  EXPECT_EQ(attribute(cudaDevAttrCooperativeLaunch), card.cooperativeLaunch);
  EXPECT_EQ(attribute(cudaDevAttrAsyncEngineCount), card.asyncEngineCount);
  EXPECT_EQ(attribute(cudaDevAttrClusterLaunch), card.clusterLaunch);
}

}  // namespace
