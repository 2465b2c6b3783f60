/// @file
/// An array in device memory that frees itself.
#pragma once

#include <course/cuda_check.hpp>
#include <course/memory.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace course {

/// Owns an array of `T` in device memory. It can be moved but not copied, so it is freed once.
template <typename T>
class DeviceBuffer {
  static_assert(std::is_trivially_copyable_v<T>, "cudaMemcpy copies bytes, not objects");

 public:
  /// Makes an empty buffer.
  DeviceBuffer() = default;

  /// Allocates `size` elements, which are not initialised.
  /// @throws CudaError if they do not fit, or InputError if their size in bytes overflows.
  explicit DeviceBuffer(std::size_t size) : size_(size) {
    void* memory = nullptr;
    if (size > 0) CUDA_CHECK(cudaMalloc(&memory, byte_count(size, sizeof(T))));
    data_ = static_cast<T*>(memory);
  }

  /// Takes the array of `other`, which becomes empty.
  DeviceBuffer(DeviceBuffer&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}

  /// Frees this array and takes that of `other`, which must be moved in.
  DeviceBuffer& operator=(DeviceBuffer other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }

  ~DeviceBuffer() {
    if (data_ != nullptr) CUDA_CHECK_QUIETLY(cudaFree(data_));
  }

  /// Returns the device pointer, which host code may pass on but never dereference.
  T* data() noexcept { return data_; }
  /// Returns the device pointer, for reading.
  const T* data() const noexcept { return data_; }
  /// Returns the number of elements.
  std::size_t size() const noexcept { return size_; }
  /// Returns the size in bytes.
  std::size_t bytes() const noexcept { return size_ * sizeof(T); }

  /// Fills the buffer from the size() elements at `host`. Work in any stream can then use them.
  void copy_from(const T* host) {
    if (size_ == 0) return;
    CUDA_CHECK(cudaMemcpy(data_, host, bytes(), cudaMemcpyHostToDevice));
    CUDA_CHECK(
        cudaStreamSynchronize(nullptr));  // cudaMemcpy may return while the data is on its way.
  }

  /// Waits for the default stream, then copies the buffer to the size() elements at `host`.
  void copy_to(T* host) const {
    if (size_ > 0) CUDA_CHECK(cudaMemcpy(host, data_, bytes(), cudaMemcpyDeviceToHost));
  }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace course
