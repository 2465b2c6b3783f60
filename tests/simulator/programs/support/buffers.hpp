/// @file
/// Short ways to make a case's input and to check its output.
#pragma once

#include <course/device_buffer.hpp>
#include <course/pinned_buffer.hpp>
#include <course/stream.hpp>

#include <vector>

using course::DeviceBuffer;
using course::PinnedBuffer;
using course::Stream;
using Ints = DeviceBuffer<int>;

inline constexpr unsigned all_lanes = 0xffffffff;

/// Each of these has finished when it returns, so that any stream may use the buffer.
Ints zeros(int count);
Ints counting(int count);  ///< 0, 1, 2 and so on.
Ints upload(const std::vector<int>& values);

/// The same `count` numbers from 0 to `limit - 1` on every run, in no order.
std::vector<int> scattered(int count, int limit);

/// Each of these waits for all streams.
std::vector<int> download(const Ints& buffer);
int element(const Ints& buffer, int index = 0);

/// The sum of `counting(count)`.
constexpr int sum_below(int count) { return count * (count - 1) / 2; }

/// Whether each element `i` is `expected(i)`.
template <typename T, typename Expected>
bool holds(const DeviceBuffer<T>& buffer, Expected expected) {
  CUDA_CHECK(cudaDeviceSynchronize());
  std::vector<T> values(buffer.size());
  buffer.copy_to(values.data());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!(values[i] == static_cast<T>(expected(static_cast<int>(i))))) return false;
  }
  return true;
}

/// Whether each element is `expected`.
bool all_are(const Ints& buffer, int expected);

#ifdef __CUDACC__
__device__ inline int global_index() { return blockIdx.x * blockDim.x + threadIdx.x; }
#endif
