/// @file
/// Finds the instructions that a value is computed by.
#pragma once

#include <functional>

#include "program/kernel.hpp"

namespace sim {

/// Follows values backwards, through registers and through variables that are used by name. It
/// ignores the order of instructions, which loses little: nvcc seldom reuses a register.
class Slicer {
 public:
  using Filter = std::function<bool(const Instruction&)>;

  /// Sees only the instructions that pass `counts`.
  Slicer(const Kernel& kernel, const Filter& counts);
  /// Every instruction counts.
  explicit Slicer(const Kernel& kernel) : Slicer(kernel, [](const Instruction&) { return true; }) {}

  /// The instructions whose results flow into `rows`, each once. Addresses are not followed.
  [[nodiscard]] std::vector<std::uint32_t> feeding(std::vector<Slot> rows) const;

 private:
  using Variable = std::pair<std::uint32_t, std::uint64_t>;  ///< A base's row, and an offset.

  const Kernel& kernel_;
  std::vector<std::vector<std::uint32_t>> writers_;  ///< For each row.
  std::map<Variable, std::vector<std::uint32_t>> stores_;
};

}  // namespace sim
