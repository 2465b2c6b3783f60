/// @file
/// The program's experiments.
#pragma once

#include "app/barrier_kernel.hpp"
#include "app/flags_kernel.hpp"
#include "app/reference.hpp"
#include "app/turns_kernel.hpp"
#include "app/unsynchronised.hpp"

#include <driver/versions.hpp>
#include <formats/pictures/timeline.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace block_sync {

using formats::Outcome;

inline constexpr unsigned relay_threads = 64;  ///< The threads per block in the relay.

/// How large the experiments of tasks 1 to 3 are.
struct Sizes {
  unsigned blocks = 4;     ///< The number of blocks in each experiment.
  unsigned rounds = 1000;  ///< The number of rounds of the relay.
};

/// One way to run an experiment.
struct Run {
  std::string task;              ///< The task that synchronises the run, if any.
  std::string label;             ///< The name of the run in the output.
  Outcome (*call)(Sizes sizes);  ///< Does the run. Each timeline lane is one block.
};

/// One job, done with and without synchronisation.
struct Experiment {
  std::string name;       ///< The name that `--without` takes.
  std::string title;      ///< A one-line description of the job.
  std::vector<Run> with;  ///< The runs with synchronisation.
  Run without;            ///< The run without synchronisation.
};

/// Returns the traced `stamps` of `blocks` blocks, as the lanes of a timeline.
inline auto lanes_of(const course::DeviceBuffer<Stamps>& stamps, unsigned blocks) {
  std::vector<formats::Lane> lanes(blocks);
  std::size_t i = 0;
  for (const auto& [started, arrived, released, done] : course::to_host(stamps)) {
    formats::Lane& lane = lanes[i++ / (stamps.size() / blocks)];
    lane.insert(lane.end(), {started, arrived, released, done});
  }
  return lanes;
}

/// Returns up to `most` of `values`, as text.
inline std::string first_few(const std::vector<std::uint32_t>& values, std::size_t most) {
  if (values.size() <= most) return fmt::format("{}", fmt::join(values, " "));
  return fmt::format("{} ...", fmt::join(values.begin(), values.begin() + most, " "));
}

/// The experiment of task 1.
template <Sync sync>
Outcome run_turns(Sizes sizes) {
  auto stamps = course::zeroed<Stamps>(sizes.blocks);
  const TurnsResult result = take_turns(sizes.blocks, sync, {stamps.data(), 1});
  return {std::to_string(result.answer), result.history == reference::turns(sizes.blocks),
          lanes_of(stamps, sizes.blocks)};
}

/// The experiment of task 2.
template <Sync sync>
Outcome run_exchange(Sizes sizes) {
  constexpr std::uint32_t pattern[] = {2, 4, 3, 4};
  std::vector<std::uint32_t> values(sizes.blocks);
  for (unsigned b = 0; b < sizes.blocks; ++b) values[b] = pattern[b % 4];
  auto stamps = course::zeroed<Stamps>(sizes.blocks);
  const auto results = exchange(values, sync, {stamps.data(), 1}).results;
  return {first_few(results, 12), results == reference::exchange(values),
          lanes_of(stamps, sizes.blocks)};
}

/// Returns the barrier that the program uses: the one of task 3, or its tuned version.
inline driver::Version<RelayKernels (*)()> barrier() {
  driver::Version<RelayKernels (*)()> version{"barrier", kernels_with_barrier, 0,
                                              kernels_with_tuned_barrier};
  if (version.tuned != nullptr && driver::uses_tuned()) version.call = version.tuned;
  return version;
}

/// The experiment of task 3.
inline Outcome run_relay(RelayKernels kernels, Sizes sizes) {
  const unsigned traced = std::min(sizes.rounds, 3U);
  auto stamps = course::zeroed<Stamps>(sizes.blocks * traced);
  Relay relay(sizes.blocks, relay_threads);
  relay.run(kernels.checked, traced, {stamps.data(), traced});
  relay.run(kernels.checked, sizes.rounds - traced);
  const std::uint64_t stale = relay.stale_reads();
  const std::uint64_t reads = std::uint64_t{sizes.rounds} * sizes.blocks * relay_threads;
  return {fmt::format("{} of {} reads were stale, in {} rounds", stale, reads, sizes.rounds),
          stale == 0, lanes_of(stamps, sizes.blocks)};
}

/// The experiment of tasks 4 and 5.
template <Mixer mix>
Outcome run_mix(Sizes /*sizes*/) {
  constexpr int count = 1000, rounds = 5;
  std::vector<std::uint32_t> values(count);
  std::iota(values.begin(), values.end(), 0);
  auto first = course::to_device(values);
  auto second = course::zeroed<std::uint32_t>(count);
  const bool is_in_first = mix(first.data(), second.data(), count, rounds) == first.data();
  const auto result = course::to_host(is_in_first ? first : second);
  return {first_few(result, 4), result == reference::mix(values, rounds)};
}

/// The experiment of task 6.
template <auto add_up>
Outcome run_sum(Sizes /*sizes*/) {
  constexpr int count = 5000;  // Small enough that the sum is exact in any order.
  std::vector<float> values(count);
  std::iota(values.begin(), values.end(), 1);
  const auto device_values = course::to_device(values);
  auto workspace = course::zeroed<SumWorkspace>(1);
  auto device_sum = course::zeroed<float>(1);
  add_up(device_values.data(), count, workspace.data(), device_sum.data());
  const float sum = course::to_host(device_sum).front();
  return {fmt::format("{:.0f}", sum), sum == count * (count + 1.0) / 2};
}

/// Returns the experiments, in the order of the tasks.
inline std::vector<Experiment> experiments() {
  return {
      {"turns",
       "Taking turns: answer = answer * b + (b + 1)",
       {{"turns", "with the counter", run_turns<Sync::with>}},
       {"", "without", run_turns<Sync::without>}},
      {"exchange",
       "Publishing 2 4 3 4, then writing published[blocks - 1 - b] * (b + 2)",
       {{"flags", "with the flags", run_exchange<Sync::with>}},
       {"", "without", run_exchange<Sync::without>}},
      {"relay",
       "A relay: in every round, each thread reads what another block has just written",
       {{"barrier", "with the " + barrier().title(),
         [](Sizes sizes) { return run_relay(barrier().call(), sizes); }}},
       {"", "without", [](Sizes sizes) { return run_relay(kernels_without_barrier(), sizes); }}},
      {"mix",
       "Mixing 1000 values 5 times",
       {{"launches", "with a launch per round", run_mix<mix_by_launches>},
        {"cooperative", "with grid.sync()", run_mix<mix_cooperatively>}},
       {"", "without", run_mix<mix_without_sync>}},
      {"sum",
       "Summing 1 to 5000 in one launch",
       {{"last-block", "with the last to finish", run_sum<sum_in_one_launch>}},
       {"", "without", run_sum<sum_without_sync>}}};
}

/// Returns the largest number of blocks that every experiment's barrier supports on this device.
inline unsigned max_experiment_blocks() {
  return std::min({max_exchange_blocks(), resident_blocks(barrier().call().checked, relay_threads),
                   max_barrier_blocks});
}

}  // namespace block_sync
