/// @file
/// The order in which blocks start and warps take turns. CUDA promises none.
#pragma once

#include <cstdint>
#include <numeric>
#include <random>

namespace sim {

struct Order {
  enum class Kind : std::uint8_t { ascending, descending, seeded };
  Kind kind = Kind::ascending;
  std::uint64_t seed = 0;

  [[nodiscard]] Order reversed() const {
    return {kind == Kind::descending ? Kind::ascending : Kind::descending};
  }
};

/// Visits each of 0 to `count` - 1 once. It stores no list, since a grid can be huge.
class Permutation {
 public:
  Permutation(const Order& order, std::uint64_t count) : count_(count) {
    if (order.kind == Order::Kind::descending) next_ = stride_ = count - 1;
    if (order.kind != Order::Kind::seeded) return;
    std::mt19937_64 random(order.seed);
    next_ = random() % count;
    stride_ = random() % count;
    while (std::gcd(stride_, count) != 1) ++stride_;
  }

  /// After `count` calls it starts over.
  std::uint64_t next() {
    const std::uint64_t current = next_;
    next_ = (next_ + stride_) % count_;
    return current;
  }

 private:
  std::uint64_t count_;
  std::uint64_t next_ = 0;
  std::uint64_t stride_ = 1;
};

}  // namespace sim
