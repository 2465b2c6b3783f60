/// @file
/// An array whose pages cost nothing until they are written.
#pragma once

#include <cstdlib>
#include <utility>

#include "memory/pages.hpp"
#include "report/fault.hpp"

namespace sim {

template <typename T>
class ZeroedArray {
 public:
  ZeroedArray() = default;

  explicit ZeroedArray(std::size_t count) : bytes_(count * sizeof(T)) {
    void* const memory = is_mapped() ? Pages::map(bytes_) : std::calloc(count + 1, sizeof(T));
    if (memory == nullptr) {
      throw Unsupported("with this much data: the machine is out of memory");
    }
    data_ = static_cast<T*>(memory);
  }

  ZeroedArray(ZeroedArray&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), bytes_(std::exchange(other.bytes_, 0)) {}

  ZeroedArray& operator=(ZeroedArray other) noexcept {
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }

  ~ZeroedArray() {
    if (is_mapped()) {
      Pages::unmap(data_, bytes_);
    } else {
      std::free(data_);
    }
  }

  explicit operator bool() const { return data_ != nullptr; }
  [[nodiscard]] T* data() const { return data_; }
  T& operator[](std::size_t index) const { return data_[index]; }

 private:
  [[nodiscard]] bool is_mapped() const { return bytes_ >= 256 * 1024; }

  T* data_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace sim
