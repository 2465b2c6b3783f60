/// @file
/// A DeviceBuffer from a vector, and back, in one step each.
#pragma once

#include <course/device_buffer.hpp>

#include <vector>

namespace course {

/// Returns `size` elements on the device, with every byte 0.
template <typename T>
DeviceBuffer<T> zeroed(std::size_t size) {
  DeviceBuffer<T> buffer(size);
  if (size > 0) CUDA_CHECK(cudaMemset(buffer.data(), 0, buffer.bytes()));
  return buffer;
}

/// Returns a copy of `values` on the device.
template <typename T>
DeviceBuffer<T> to_device(const std::vector<T>& values) {
  DeviceBuffer<T> buffer(values.size());
  buffer.copy_from(values.data());
  return buffer;
}

/// Waits for the default stream, and returns a copy of `buffer` on the host.
template <typename T>
std::vector<T> to_host(const DeviceBuffer<T>& buffer) {
  std::vector<T> values(buffer.size());
  buffer.copy_to(values.data());
  return values;
}

}  // namespace course
