/// @file
/// The bytes of a buffer that one launch has read, as a bit for each.
#pragma once

#include <algorithm>

#include "memory/span.hpp"
#include "memory/zeroed_array.hpp"

namespace sim {

/// Where a launch cannot write, its reads can race only with other work, and for that it does not
/// matter which thread made them. A stamp for each word would take sixteen times the memory.
class ReadBytes {
 public:
  explicit ReadBytes(std::uint64_t size) : bits_(size / 64 + 1) {}

  /// An access is aligned to its size, so its bits are in one word.
  void add(std::uint64_t offset, unsigned size) {
    bits_[offset / 64] |= ((std::uint64_t{1} << size) - 1) << offset % 64;
    first_ = std::min(first_, offset);
    end_ = std::max(end_, offset + size);
  }

  /// From the first byte to the last.
  [[nodiscard]] Span extent() const { return {first_, end_ - first_}; }

  [[nodiscard]] bool has_gaps() const { return find(first_, end_, false).has_value(); }

  [[nodiscard]] std::optional<std::uint64_t> first_among(const Span& span) const {
    for (std::uint64_t row = 0; row < span.height; ++row) {
      const auto found =
          find(std::max(first_, span.row(row)), std::min(end_, span.row(row) + span.width), true);
      if (found) return found;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<std::uint64_t> find(std::uint64_t byte, std::uint64_t end,
                                                  bool is_read) const {
    for (; byte < end; byte = byte / 64 * 64 + 64) {
      const std::uint64_t rest = (is_read ? bits_[byte / 64] : ~bits_[byte / 64]) >> byte % 64;
      if (rest != 0 && byte + std::countr_zero(rest) < end) return byte + std::countr_zero(rest);
    }
    return std::nullopt;
  }

  ZeroedArray<std::uint64_t> bits_;
  std::uint64_t first_ = UINT64_MAX;
  std::uint64_t end_ = 0;
};

}  // namespace sim
