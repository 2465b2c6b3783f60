#include "app/experiments.hpp"

#include "app/barrier_kernel.hpp"
#include "app/flags_kernel.hpp"
#include "app/reference.hpp"
#include "app/residency.hpp"
#include "app/turns_kernel.hpp"
#include "app/unsynchronised.hpp"

#include <course/transfers.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace block_sync {
namespace {

using Values = std::vector<std::uint32_t>;

constexpr unsigned relay_threads = 64;

/// Owns the memory of a Trace.
class Tracer {
 public:
  Tracer(unsigned blocks, unsigned rounds)
      : rounds_(rounds), stamps_(course::zeroed<Stamps>(std::size_t{blocks} * rounds)) {}

  Trace trace() { return {stamps_.data(), rounds_}; }

  std::vector<std::vector<Stamps>> read() const {
    const std::vector<Stamps> all = course::to_host(stamps_);
    std::vector<std::vector<Stamps>> blocks;
    for (auto first = all.begin(); first != all.end(); first += rounds_) {
      blocks.emplace_back(first, first + rounds_);
    }
    return blocks;
  }

 private:
  unsigned rounds_;
  course::DeviceBuffer<Stamps> stamps_;
};

std::string first_few(const Values& values, std::size_t most) {
  const auto end = values.begin() + std::min(values.size(), most);
  return fmt::format("{}{}", fmt::join(values.begin(), end, " "),
                     end == values.end() ? "" : " ...");
}

template <Sync sync>
Outcome run_turns(const Options& options) {
  Tracer tracer(options.blocks, 1);
  const TurnsResult result = take_turns(options.blocks, sync, tracer.trace());
  return {std::to_string(result.answer), result.history == reference::turns(options.blocks),
          tracer.read()};
}

template <Sync sync>
Outcome run_exchange(const Options& options) {
  constexpr std::uint32_t pattern[] = {2, 4, 3, 4};
  Values values(options.blocks);
  for (unsigned b = 0; b < options.blocks; ++b) values[b] = pattern[b % 4];
  Tracer tracer(options.blocks, 1);
  const Values results = exchange(values, sync, tracer.trace()).results;
  return {first_few(results, 12), results == reference::exchange(values), tracer.read()};
}

template <RelayKernels kernels()>
Outcome run_relay(const Options& options) {
  const unsigned traced = std::min(options.rounds, 3U);
  Tracer tracer(options.blocks, traced);
  Relay relay(options.blocks, relay_threads);
  relay.run(kernels().checked, traced, tracer.trace());
  relay.run(kernels().checked, options.rounds - traced);
  const std::uint64_t stale = relay.stale_reads();
  const std::uint64_t reads = std::uint64_t{options.rounds} * options.blocks * relay_threads;
  return {fmt::format("{} of {} reads were stale, in {} rounds", stale, reads, options.rounds),
          stale == 0, tracer.read()};
}

template <Mixer mix>
Outcome run_mix(const Options& /*options*/) {
  constexpr int count = 1000;
  constexpr int rounds = 5;
  Values values(count);
  std::iota(values.begin(), values.end(), 0);
  auto first = course::to_device(values);
  auto second = course::zeroed<std::uint32_t>(count);
  const bool is_in_first = mix(first.data(), second.data(), count, rounds) == first.data();
  const Values result = course::to_host(is_in_first ? first : second);
  return {first_few(result, 4), result == reference::mix(values, rounds)};
}

template <auto add_up>
Outcome run_sum(const Options& /*options*/) {
  constexpr int count = 5000;  // Floats hold every whole number up to this sum, so it is exact.
  std::vector<float> values(count);
  std::iota(values.begin(), values.end(), 1);
  const auto device_values = course::to_device(values);
  auto workspace = course::zeroed<SumWorkspace>(1);
  auto device_sum = course::zeroed<float>(1);
  add_up(device_values.data(), count, workspace.data(), device_sum.data());
  const float sum = course::to_host(device_sum).front();
  return {fmt::format("{:.0f}", sum), sum == count * (count + 1.0) / 2};
}

}  // namespace

std::vector<Experiment> experiments() {
  return {{"turns",
           "Taking turns: answer = answer * b + (b + 1)",
           {{"with the counter", "turns", run_turns<Sync::with>}},
           {"without", "", run_turns<Sync::without>}},
          {"exchange",
           "Publishing 2 4 3 4, then writing published[blocks - 1 - b] * (b + 2)",
           {{"with the flags", "flags", run_exchange<Sync::with>}},
           {"without", "", run_exchange<Sync::without>}},
          {"relay",
           "A relay: in every round, each thread reads what another block has just written",
           {{"with the barrier", "barrier", run_relay<kernels_with_barrier>}},
           {"without", "", run_relay<kernels_without_barrier>}},
          {"mix",
           "Mixing 1000 values 5 times",
           {{"with a launch a round", "launches", run_mix<mix_by_launches>},
            {"with grid.sync()", "cooperative", run_mix<mix_cooperatively>}},
           {"without", "", run_mix<mix_without_sync>}},
          {"sum",
           "Adding up 1 to 5000 in one launch",
           {{"with the last to finish", "last-block", run_sum<sum_in_one_launch>}},
           {"without", "", run_sum<sum_without_sync>}}};
}

unsigned room_for_experiments() {
  return std::min({room_for_exchange(),
                   resident_blocks(kernels_with_barrier().checked, relay_threads),
                   max_barrier_blocks});
}

}  // namespace block_sync
