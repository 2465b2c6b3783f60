/// @file
/// Device memory for a task to write its answer into.
#pragma once

#include "harness/simulator.hpp"
#include "harness/verdict.hpp"

#include <course/device_buffer.hpp>

#include <algorithm>
#include <cstring>
#include <vector>

namespace harness {

/// Every byte of an output starts as this, which no test expects as an answer.
inline constexpr unsigned char poison = 0xcd;

/// Returns whether nothing was written to `value`.
template <typename T>
bool is_poison(const T& value) {
  const auto* const bytes = reinterpret_cast<const unsigned char*>(&value);
  return std::all_of(bytes, bytes + sizeof(T), [](unsigned char byte) { return byte == poison; });
}

/// A poisoned array on the device. On a GPU it lies between guard bands, which show a stray write.
/// On the simulator it has none, so that such a write is a fault that names its line.
template <typename T>
class DeviceOutput {
 public:
  /// Makes one of `size` elements, all poison.
  explicit DeviceOutput(std::size_t size) : DeviceOutput(Start::poisoned, size) {}

  /// Makes one that starts with `values`, for a task to change.
  explicit DeviceOutput(const std::vector<T>& values) : DeviceOutput(values.size()) {
    if (values.empty()) return;
    if constexpr (std::is_arithmetic_v<T>)
      show_array({values.begin(), values.begin() + std::min<std::size_t>(values.size(), 64)},
                 values.size());
    CUDA_CHECK(
        cudaMemcpy(data(), values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaStreamSynchronize(nullptr));  // The answer may use a non-blocking stream.
  }

  /// Makes one for a task to work in. On the simulator it is left unwritten, so that reading it
  /// before writing it is a fault.
  static DeviceOutput scratch(std::size_t size) {
    return {on_simulator() ? Start::unwritten : Start::poisoned, size};
  }

  /// Returns the device pointer to give the task.
  T* data() { return buffer_.data() + guard_; }

  /// Waits for the device and returns the array. Fails the test if a guard band was written.
  std::vector<T> read() const {
    CUDA_CHECK(cudaDeviceSynchronize());
    stop_if_failed();
    std::vector<T> values(buffer_.size());
    buffer_.copy_to(values.data());
    if (!std::all_of(values.begin(), values.begin() + guard_, is_poison<T>) ||
        !std::all_of(values.end() - guard_, values.end(), is_poison<T>)) {
      fail("memory just outside the output was overwritten");
    }
    values.erase(values.end() - guard_, values.end());
    values.erase(values.begin(), values.begin() + guard_);
    return values;
  }

  /// Fails the test if a guard band was written.
  void check_guards() const {
    if (guard_ > 0) read();
  }

 private:
  enum class Start { unwritten, poisoned };

  DeviceOutput(Start start, std::size_t size) : buffer_(guard_ + size + guard_) {
    if (start == Start::poisoned) CUDA_CHECK(cudaMemset(buffer_.data(), poison, buffer_.bytes()));
  }

  std::size_t guard_ = on_simulator() ? 0 : 1 << 16;
  course::DeviceBuffer<T> buffer_;
};

}  // namespace harness
