/// @file
/// Runs a whole grid.
#pragma once

#include <optional>

#include "execution/state.hpp"

namespace sim {

/// The order in which blocks start and warps take turns. CUDA promises none. The descending order
/// also reverses the lanes of an atomic.
struct Order {
  enum class Kind : std::uint8_t { ascending, descending, seeded };
  Kind kind = Kind::ascending;
  std::uint64_t seed = 0;

  [[nodiscard]] Order reversed() const {
    return {kind == Kind::descending ? Kind::ascending : Kind::descending};
  }
};

/// Where one warp is held until the others are stuck; see Holdups.
enum class Straggler : std::uint8_t { none, at_store, at_signal, after_signal };

struct Schedule {
  Order order{};
  /// The most warp instructions that the launch may run.
  std::uint64_t instruction_limit = UINT64_MAX;
  /// The most `Launch::idle_work` that it may do: some seconds' worth.
  std::uint64_t idle_limit = 400'000'000;
  /// If set, only the blocks that it returns run, one at a time.
  std::function<std::optional<std::uint64_t>()> next_block{};
  Straggler straggler = Straggler::none;
  /// The straggler goes on after this many rounds, even if the others are not stuck.
  std::uint64_t brief_rounds = UINT64_MAX;
};

/// Runs as many blocks at once as the device holds, and starts another whenever one ends.
/// The shape must be one that the device accepts. Returns the fault that stopped the launch, if
/// any.
std::optional<Fault> run_launch(Launch& launch, const Schedule& schedule);

}  // namespace sim
