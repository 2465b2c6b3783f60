/// @file
/// What the race check remembers of one region.
#pragma once

#include <deque>

#include <memory>

#include "checks/races/read_bytes.hpp"
#include "checks/races/stamp.hpp"
#include "memory/span.hpp"
#include "memory/zeroed_array.hpp"

namespace sim {

/// For each cell and each Use, the latest access and one more that was not ordered before it: the
/// most distant. With barriers alone that is exact, since no thread can be close to both. A cell is
/// as large as the smallest access so far, and a plane is made when it is first needed.
class Shadow {
 public:
  using Plane = ZeroedArray<Stamp>;

  /// A copy or a memset, which is remembered whole. Or the reads of a launch that cannot write
  /// here.
  struct Transfer {
    Time time = 0;
    Span span;
    bool writes = false;
    Stamp reader{};                            ///< Of a launch.
    std::shared_ptr<const ReadBytes> bytes{};  ///< If it has read only some of the span.

    [[nodiscard]] std::optional<std::uint64_t> first_among(const Span& other) const {
      return bytes ? bytes->first_among(other) : span.first_among(other);
    }
  };

  explicit Shadow(std::uint64_t size) : size_(size) {}

  /// Makes the cells no larger than `size` bytes.
  void fit(unsigned size) {
    if (size < 1U << shift_) split(std::countr_zero(size));
  }

  /// A cell has `1 << shift()` bytes.
  [[nodiscard]] unsigned shift() const { return shift_; }

  /// The plane, made if need be. `depth` is 0 for the latest accesses and 1 for the others.
  Stamp* plane(Use use, unsigned depth) {
    Plane& plane = planes_[use][depth];
    if (!plane) plane = Plane(cells());
    return plane.data();
  }

  /// The plane, or null if it holds nothing from `since` on.
  [[nodiscard]] const Stamp* recent_plane(Use use, unsigned depth, Time since) const {
    return last_used[use] >= since ? planes_[use][depth].data() : nullptr;
  }

  std::array<Time, all_uses.size()> last_used{};  ///< By a kernel.
  std::array<Time, 2> last_transferred{};         ///< Read, and written.
  std::deque<Transfer> transfers;

 private:
  [[nodiscard]] std::uint64_t cells() const { return (size_ >> shift_) + 1; }

  void split(unsigned shift) {
    const std::uint64_t old_cells = cells();
    const unsigned more = std::exchange(shift_, shift) - shift;
    for (auto& pair : planes_) {
      for (Plane& plane : pair) {
        if (!plane) continue;
        Plane finer(old_cells << more);
        for (std::uint64_t cell = 0; cell < old_cells; ++cell) {
          if (plane[cell].bits != 0) std::fill_n(&finer[cell << more], 1 << more, plane[cell]);
        }
        plane = std::move(finer);
      }
    }
  }

  std::uint64_t size_;
  unsigned shift_ = 5;
  std::array<std::array<Plane, 2>, all_uses.size()> planes_;
};

}  // namespace sim
