/// @file
/// The time of one launch, and where it goes.
#pragma once

#include "execution/state.hpp"
#include "timing/memory/hot_spots.hpp"
#include "timing/record/census.hpp"
#include "timing/replay/pipelines.hpp"

namespace sim::timing {

/// How a launch lies on the card.
struct Placement {
  Placement(const MachineCode& code, const Shape& shape, const Card& card);

  std::uint64_t blocks;
  bool is_cooperative;
  unsigned threads_per_block;
  unsigned warps_per_block;
  std::uint64_t shared_bytes;  ///< Per block.
  Occupancy occupancy;
  unsigned multiprocessors;             ///< That get a block.
  std::uint64_t blocks_on_the_busiest;  ///< If all are alike.
  unsigned resident;                    ///< Of those, at once.
  double waves;
};

struct Estimate {
  explicit Estimate(const Placement& of) : placement(of) {}

  Placement placement;
  double microseconds = 0;
  double fixed_microseconds = 0;  ///< The part that any launch costs.
  Cause bound = Cause::launch;
  double share = 0;  ///< How much of the time the bound explains.
  double achieved_occupancy = 0;
  double dram_bytes = 0;
  ByCause utilisation;         ///< Of each unit, over the whole card.
  std::vector<ByCause> costs;  ///< Shares of the time that is not fixed, by a Ledger's accounts.

  /// How much of the card a kernel in another stream cannot have meanwhile.
  [[nodiscard]] double fill() const {
    const double busiest = utilisation[utilisation.largest(Cause::issue, Cause::atomics)];
    return std::min(1.0, std::max(placement.waves, busiest));
  }
};

/// What has been recorded of a launch.
struct Recording {
  const MachineCode& code;
  const Placement& placement;
  const Census& census;
  const HotSpots& hot_spots;
  double hot_spot_scale = 1;
  double dram_waits = 1;  ///< As in Surroundings.
  bool is_sample = false;
  bool is_cold = false;
};

Estimate estimate(const Recording& recording, const Card& card);

/// The cycles that a launch needs for each of several reasons. It takes the longest.
struct Limits {
  double multiprocessor = 0;  ///< The busiest.
  double longest_block = 0;
  double atomics = 0;
  double dram = 0;
  double block_starts = 0;

  [[nodiscard]] double longest() const {
    return std::max({multiprocessor, longest_block, atomics, dram, block_starts});
  }
};

struct Evidence {
  const Replay& replay;
  double scale;  ///< From the replay to the whole of the busiest multiprocessor's work.
  double share;  ///< Of that in the launch's work.
  Limits limits;
  const std::vector<double>& atomics_blame;
};

/// Fills in all of `estimate` but its times: what limits it, and which instructions are to blame.
void explain(const Evidence& evidence, const Card& card, Estimate& estimate);

}  // namespace sim::timing
