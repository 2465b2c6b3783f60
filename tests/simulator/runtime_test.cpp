// The runtime's calls and their error codes.
#include <cuda_runtime.h>
#include <gmock/gmock.h>

#include <array>
#include <course/device_buffer.hpp>

#include "kernels.hpp"

namespace {

/// Expects `status`, and that it is also the last error, once.
void expect_error(cudaError_t status, cudaError_t expected) {
  EXPECT_EQ(status, expected);
  EXPECT_EQ(cudaPeekAtLastError(), expected);
  EXPECT_EQ(cudaGetLastError(), expected);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

TEST(Runtime, RefusesImpossibleLaunches) {
  const cudaError_t bad_shape =
      CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;
  kernels::launch_nothing(1, 1025, 0);
  EXPECT_EQ(cudaGetLastError(), bad_shape);
  kernels::launch_nothing(0, 1, 0);
  EXPECT_EQ(cudaGetLastError(), bad_shape);
  kernels::launch_nothing(1, 1, 48 * 1024 + 1);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
  kernels::launch_nothing(1, 1024, 48 * 1024);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

TEST(Runtime, RefusesBadAllocationsAndFrees) {
  void* pointer = &pointer;
  EXPECT_EQ(cudaMalloc(&pointer, 0), cudaSuccess);
  EXPECT_EQ(pointer, nullptr);
  EXPECT_EQ(cudaFree(nullptr), cudaSuccess);
  expect_error(cudaMalloc(&pointer, std::size_t{1} << 50), cudaErrorMemoryAllocation);
  expect_error(cudaFree(&pointer), cudaErrorInvalidValue);
  ASSERT_EQ(cudaMalloc(&pointer, 100), cudaSuccess);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(pointer) % 256, 0U);
  expect_error(cudaFree(static_cast<char*>(pointer) + 4), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFree(pointer), cudaSuccess);
  expect_error(cudaFree(pointer), cudaErrorInvalidValue);
}

TEST(Runtime, RefusesBadCopies) {
  course::DeviceBuffer<char> device(16);
  std::array<char, 4096> host{};
  expect_error(cudaMemcpy(device.data(), host.data(), host.size(), cudaMemcpyHostToDevice),
               cudaErrorInvalidValue);
  expect_error(cudaMemcpy(device.data(), host.data(), 16, cudaMemcpyDeviceToHost),
               cudaErrorInvalidValue);
  expect_error(cudaMemcpy(host.data(), device.data(), 16, cudaMemcpyHostToDevice),
               cudaErrorInvalidValue);
  expect_error(cudaMemcpy(nullptr, device.data(), 16, cudaMemcpyDeviceToHost),
               cudaErrorInvalidValue);
  expect_error(cudaMemset(host.data(), 0, 16), cudaErrorInvalidValue);
  expect_error(cudaMemcpy2D(device.data(), 2, host.data(), 4, 4, 2, cudaMemcpyHostToDevice),
               cudaErrorInvalidPitchValue);
  expect_error(cudaMemcpyToSymbol(host.data(), host.data(), 4), cudaErrorInvalidSymbol);
}

TEST(Runtime, CopiesAndSetsRows) {
  course::DeviceBuffer<char> device(8);
  ASSERT_EQ(cudaMemset(device.data(), '.', 8), cudaSuccess);
  ASSERT_EQ(cudaMemcpy2D(device.data() + 1, 4, "abXcdX", 3, 2, 2, cudaMemcpyHostToDevice),
            cudaSuccess);
  std::string host(8, ' ');
  ASSERT_EQ(cudaMemcpy(host.data(), device.data(), 8, cudaMemcpyDefault), cudaSuccess);
  EXPECT_EQ(host, ".ab..cd.");
}

TEST(Runtime, TimesOnlyEventsThatWereRecorded) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  ASSERT_EQ(cudaEventCreate(&start), cudaSuccess);
  ASSERT_EQ(cudaEventCreate(&stop), cudaSuccess);
  float milliseconds = 0;
  ASSERT_EQ(cudaEventRecord(start), cudaSuccess);
  expect_error(cudaEventElapsedTime(&milliseconds, start, stop), cudaErrorInvalidResourceHandle);
  kernels::launch_nothing(100, 32, 0);
  ASSERT_EQ(cudaEventRecord(stop), cudaSuccess);
  ASSERT_EQ(cudaEventSynchronize(stop), cudaSuccess);
  EXPECT_EQ(cudaEventElapsedTime(&milliseconds, start, stop), cudaSuccess);
  EXPECT_GT(milliseconds, 0);
  EXPECT_EQ(cudaEventDestroy(start), cudaSuccess);
  EXPECT_EQ(cudaEventDestroy(stop), cudaSuccess);
}

TEST(Runtime, NamesErrorsAndDevices) {
  EXPECT_STREQ(cudaGetErrorName(cudaErrorIllegalAddress), "cudaErrorIllegalAddress");
  EXPECT_STREQ(cudaGetErrorString(cudaErrorMemoryAllocation), "out of memory");
  expect_error(cudaSetDevice(99), cudaErrorInvalidDevice);
  cudaDeviceProp card{};
  ASSERT_EQ(cudaGetDeviceProperties(&card, 0), cudaSuccess);
  int multiprocessors = 0;
  ASSERT_EQ(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0),
            cudaSuccess);
  EXPECT_EQ(card.multiProcessorCount, multiprocessors);
  EXPECT_EQ(card.maxThreadsPerBlock, 1024);
}

}  // namespace
