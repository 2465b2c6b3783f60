#include "timing/estimate.hpp"

#include <cmath>

namespace sim::timing {
namespace {

/// Enough that the start and the end of a replay weigh little.
constexpr std::uint64_t sampled_waves = 6;
constexpr std::uint64_t most_replayed_length = 3'000'000;

/// The blocks that the replayed multiprocessor runs. A small sample is repeated.
std::vector<const BlockTrace*> share_of(const Recording& recording) {
  const std::vector<BlockTrace>& kept = recording.census.kept;
  const Placement& placement = recording.placement;
  std::uint64_t count = kept.size();
  if (recording.is_sample) {
    const std::uint64_t wave_length =
        kept[0].longest_warp().kept_length * placement.warps_per_block * placement.resident;
    const std::uint64_t waves =
        std::clamp<std::uint64_t>(most_replayed_length / (wave_length + 1), 1, sampled_waves);
    count = std::min(placement.blocks_on_the_busiest,
                     std::max(count / placement.resident, waves) * placement.resident);
  }
  std::vector<const BlockTrace*> blocks(count);
  for (std::uint64_t i = 0; i < count; ++i) blocks[i] = &kept[i % kept.size()];
  return blocks;
}

/// How many times longer the blocks are than the parts that their traces keep.
double beyond_traces(const std::vector<const BlockTrace*>& blocks) {
  double length = 0, kept_length = 0;
  for (const BlockTrace* block : blocks) {
    length += static_cast<double>(block->longest_warp().length);
    kept_length += static_cast<double>(block->longest_warp().kept_length);
  }
  return length / kept_length;
}

/// When a block that is far longer than the replayed ones ends, if it has a multiprocessor to
/// itself.
double end_of_longest(const Recording& recording, const Card& card,
                      const Surroundings& surroundings,
                      const std::vector<const BlockTrace*>& replayed, double all_cycles) {
  const Census& census = recording.census;
  if (census.longest.warps.empty()) return 0;
  double mean_length = 0;
  for (const BlockTrace* block : replayed) {
    mean_length +=
        static_cast<double>(block->longest_warp().length) / static_cast<double>(replayed.size());
  }
  if (static_cast<double>(census.longest.longest_warp().length) < 1.25 * mean_length) return 0;
  const std::vector<const BlockTrace*> alone{&census.longest};
  const double start =
      std::max(0.0, census.work_before_longest / census.work - 1 / recording.placement.waves);
  Surroundings at_the_end = surroundings;
  at_the_end.share = 1;
  at_the_end.may_overflow_l2 = false;
  return start * all_cycles +
         replay(recording.code, card, at_the_end, alone, 1).cycles * beyond_traces(alone);
}

}  // namespace

Placement::Placement(const MachineCode& code, const Shape& shape, const Card& card)
    : blocks(volume(shape.grid)),
      is_cooperative(shape.is_cooperative()),
      threads_per_block(static_cast<unsigned>(volume(shape.block))),
      warps_per_block(shape.warps_a_block()),
      shared_bytes(code.allotment.shared_bytes + shape.dynamic_shared_bytes),
      occupancy(occupancy_of(code.allotment, threads_per_block, shape.dynamic_shared_bytes, card)),
      multiprocessors(
          static_cast<unsigned>(std::min(static_cast<double>(blocks), card.multiprocessors))),
      blocks_on_the_busiest((blocks + multiprocessors - 1) / multiprocessors),
      resident(static_cast<unsigned>(
          std::clamp<std::uint64_t>(occupancy.blocks, 1, blocks_on_the_busiest))),
      waves(static_cast<double>(blocks) / card.multiprocessors / std::max(occupancy.blocks, 1U)) {}

Estimate estimate(const Recording& recording, const Card& card) {
  const Placement& placement = recording.placement;
  const Census& census = recording.census;
  const std::vector<const BlockTrace*> blocks = share_of(recording);
  double work = 0, dram_bytes = 0;
  for (const BlockTrace* block : blocks) {
    work += block->work;
    dram_bytes += block->dram_bytes;
  }
  const Surroundings surroundings{
      .share = census.busiest_work / census.work,
      .dram_scale =
          std::min(4.0, census.dram_bytes * (work / census.work) / std::max(dram_bytes, 1.0)),
      .dram_waits = recording.dram_waits,
      .atomic_cycles = recording.hot_spots.cycles_per_line(),
      .shared_bytes = static_cast<double>(placement.occupancy.shared_bytes * placement.resident),
      .may_overflow_l2 =
          placement.multiprocessors > 1 &&
          (census.dram_bytes > card.l2_bytes || recording.code.allotment.local_bytes > 0),
      .is_cold = recording.is_cold};
  const Replay replayed = replay(recording.code, card, surroundings, blocks, placement.resident);

  // The replay is of one multiprocessor. Some limits show only on the whole card.
  const double scale = census.busiest_work / work * beyond_traces(blocks);
  Limits limits;
  limits.multiprocessor =
      card.block_start_latency + (replayed.cycles - card.block_start_latency) * scale;
  limits.longest_block =
      end_of_longest(recording, card, surroundings, blocks, limits.multiprocessor);
  limits.atomics = recording.hot_spots.cycles() * recording.hot_spot_scale;
  limits.dram = census.dram_bytes / card.dram_bytes_per_cycle;
  limits.block_starts = static_cast<double>(placement.blocks) * card.block_start_interval;

  Estimate result(placement);
  // With empty caches, the kernel's first instructions come from DRAM too.
  result.fixed_microseconds =
      (placement.is_cooperative ? card.cooperative_launch_us : card.kernel_launch_us) +
      card.microseconds(recording.is_cold ? card.dram_latency : 0);
  result.microseconds = result.fixed_microseconds + card.microseconds(limits.longest());
  explain({replayed, scale, surroundings.share, limits, recording.hot_spots.blame()}, card, result);
  return result;
}

}  // namespace sim::timing
