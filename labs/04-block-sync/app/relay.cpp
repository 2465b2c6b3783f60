#include "app/relay.hpp"

#include "app/residency.hpp"

#include <course/transfers.hpp>

#include <numeric>

namespace block_sync {

Relay::Relay(unsigned blocks, unsigned threads)
    : blocks_(blocks),
      threads_(threads),
      state_(course::zeroed<BarrierState>(1)),
      values_(course::zeroed<std::uint32_t>(2 * blocks * threads)),
      stale_(course::zeroed<unsigned>(blocks * threads)) {}

void Relay::run(const void* kernel, unsigned rounds, Trace trace) {
  RelayArguments relay{state_.data(), values_.data(), stale_.data(), rounds_done_, rounds, trace};
  void* arguments[] = {&relay};
  launch_resident(kernel, blocks_, threads_, arguments);
  rounds_done_ += rounds;
}

std::uint64_t Relay::stale_reads() const {
  const std::vector<unsigned> counts = course::to_host(stale_);
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

}  // namespace block_sync
