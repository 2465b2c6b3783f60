/// @file
/// Hands out the rows of a kernel's register file.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "program/kernel.hpp"

namespace sim {

/// Bytes a lane in a row that holds `type`. Narrow values sit in the low bits of 4.
constexpr std::uint8_t width_of(ptx::Type type) {
  if (type.is_predicate()) return 0;
  return type.size == 8 ? 8 : 4;
}

class RegisterLayout {
 public:
  explicit RegisterLayout(Kernel& kernel);

  /// A new row.
  Slot allocate(std::uint8_t width);

  /// A row with `value` in every lane.
  Slot constant(std::uint64_t value, std::uint8_t width);

  /// The row of a special register such as `%tid.x`, if `name` is one.
  std::optional<Slot> special(std::string_view name);

 private:
  Kernel& kernel_;
  std::map<std::pair<std::uint64_t, std::uint8_t>, Slot> constants_;
  std::map<std::string_view, Slot> specials_;
};

}  // namespace sim
