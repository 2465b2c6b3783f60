/// @file
/// The bytes of a region that a copy touches.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace sim {

/// `height` rows of `width` bytes, `pitch` apart.
struct Span {
  std::uint64_t offset = 0;
  std::uint64_t width = 0;
  std::uint64_t pitch = 1;
  std::uint64_t height = 1;

  [[nodiscard]] std::uint64_t row(std::uint64_t index) const { return offset + index * pitch; }
  [[nodiscard]] std::uint64_t end() const { return row(height - 1) + width; }

  /// The first of the `size` bytes at `start` that is in the span.
  [[nodiscard]] std::optional<std::uint64_t> first_among(std::uint64_t start,
                                                         std::uint64_t size) const {
    if (start >= end() || start + size <= offset) return std::nullopt;
    const std::uint64_t next_row =
        start < offset + width ? 0 : (start - offset - width) / pitch + 1;
    const std::uint64_t first = std::max(start, row(next_row));
    return first < start + size ? std::optional(first) : std::nullopt;
  }

  [[nodiscard]] std::optional<std::uint64_t> first_among(const Span& other) const {
    if (other.offset >= end() || other.end() <= offset) return std::nullopt;
    for (std::uint64_t index = 0; index < other.height; ++index) {
      if (const auto first = first_among(other.row(index), other.width)) return first;
    }
    return std::nullopt;
  }
};

}  // namespace sim
