// Says what limits a launch, and which instructions are to blame.
#include <numeric>

#include "timing/estimate.hpp"

namespace sim::timing {
namespace {

/// Nsight Compute, too, speaks of latency when no unit is this busy.
constexpr double busy_enough = 0.6;

double sum_of(const ByCause& figures) {
  return std::accumulate(figures.values.begin(), figures.values.end(), 0.0);
}

/// The share of `cycles` for which each unit of the busiest multiprocessor works.
ByCause loads_of(const Evidence& evidence, double cycles) {
  ByCause loads;
  loads.add(evidence.replay.busy.totals(), evidence.scale / cycles);
  loads[Cause::dram] = std::max(loads[Cause::dram], evidence.limits.dram / cycles);
  loads[Cause::atomics] = evidence.limits.atomics / cycles;
  // They are one unit, which goes by the name of its larger user.
  loads[loads[Cause::shared] > loads[Cause::l1] ? Cause::shared : Cause::l1] =
      loads[Cause::shared] + loads[Cause::l1];
  for (double& load : loads.values) load = std::min(load, 1.0);
  return loads;
}

/// A pipe that is nearly as busy as the issue slots says more than they do.
Cause busiest_unit(const ByCause& loads) {
  const Cause unit = loads.largest(Cause::floats, Cause::atomics);
  return loads[unit] >= 0.85 * loads[Cause::issue] ? unit : Cause::issue;
}

/// The busier the busiest unit, the more an instruction's use of it counts, and the less the waits
/// for it.
std::vector<ByCause> costs_of(const Evidence& evidence, const ByCause& loads) {
  const Cause unit = busiest_unit(loads);
  const bool is_l1 = unit == Cause::shared || unit == Cause::l1;
  const Replay& replay = evidence.replay;
  std::vector<ByCause> use(replay.busy.accounts.size()), costs(use.size());
  double all_use = 0;
  for (std::size_t i = 0; i < use.size(); ++i) {
    if (unit == Cause::atomics && i < evidence.atomics_blame.size())
      use[i][unit] = evidence.atomics_blame[i];
    for (const Cause cause : {is_l1 ? Cause::shared : unit, is_l1 ? Cause::l1 : unit}) {
      if (cause != Cause::atomics) use[i][cause] = replay.busy.accounts[i][cause];
    }
    all_use += sum_of(use[i]);
  }
  const double weight =
      all_use > 0 ? std::clamp(2 * (loads[unit] - busy_enough) + 0.6, 0.0, 1.0) : 0;
  const double all_waits = sum_of(replay.waits.totals());
  for (std::size_t i = 0; i < use.size(); ++i) {
    if (weight > 0) costs[i].add(use[i], weight / all_use);
    costs[i].add(replay.waits.accounts[i], (1 - weight) / all_waits);
  }
  return costs;
}

std::pair<Cause, double> bound_of(const Evidence& evidence, const ByCause& loads, const Card& card,
                                  const Estimate& estimate) {
  const Limits& limits = evidence.limits;
  const double fixed_share = estimate.fixed_microseconds / estimate.microseconds;
  const double used = estimate.placement.multiprocessors / card.multiprocessors;
  const Cause unit = busiest_unit(loads);
  const bool is_card_wide = unit >= Cause::dram && loads[unit] >= busy_enough;
  if (fixed_share > 0.5) return {Cause::launch, fixed_share};
  if (used <= 0.5 && !is_card_wide) return {Cause::few_blocks, (1 - used) * (1 - fixed_share)};

  const double even_cycles = limits.multiprocessor / (evidence.share * card.multiprocessors);
  if (!is_card_wide && limits.longest() > 2 * std::max(even_cycles, limits.block_starts)) {
    return {Cause::uneven_blocks, (1 - even_cycles / limits.longest()) * (1 - fixed_share)};
  }
  const double starting = limits.block_starts / limits.longest();
  if (starting > std::max(0.85, loads[unit]))
    return {Cause::block_starts, starting * (1 - fixed_share)};
  if (loads[unit] >= busy_enough) return {unit, loads[unit] * (1 - fixed_share)};

  const ByCause waits = evidence.replay.waits.totals();
  const Cause wait = waits.largest(Cause::memory_latency, Cause::barriers);
  return {wait, waits[wait] / sum_of(waits) * (1 - fixed_share)};
}

}  // namespace

void explain(const Evidence& evidence, const Card& card, Estimate& estimate) {
  const double cycles = evidence.limits.longest();
  const ByCause loads = loads_of(evidence, cycles);
  std::tie(estimate.bound, estimate.share) = bound_of(evidence, loads, card, estimate);
  estimate.costs = costs_of(evidence, loads);
  estimate.dram_bytes = loads[Cause::dram] * cycles * card.dram_bytes_per_cycle;
  estimate.achieved_occupancy = evidence.replay.warp_cycles /
                                (evidence.replay.cycles - card.block_start_latency) * warp_size /
                                card.threads_per_multiprocessor;
  for (std::size_t i = 0; i < unit_count; ++i) {
    const double of_card =
        static_cast<Cause>(i) >= Cause::dram ? 1 : 1 / (evidence.share * card.multiprocessors);
    estimate.utilisation.values[i] =
        loads.values[i] * of_card * card.microseconds(cycles) / estimate.microseconds;
  }
}

}  // namespace sim::timing
