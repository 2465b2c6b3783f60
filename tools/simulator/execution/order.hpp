/// @file
/// The order in which blocks start and warps take turns. CUDA promises none.
#pragma once

#include <cstdint>

namespace sim {

struct Order {
  enum class Kind : std::uint8_t { ascending, descending, seeded };
  Kind kind = Kind::ascending;
  std::uint64_t seed = 0;

  [[nodiscard]] Order reversed() const {
    return {kind == Kind::descending ? Kind::ascending : Kind::descending};
  }
};

}  // namespace sim
