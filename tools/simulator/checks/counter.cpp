#include "checks/counter.hpp"

#include <algorithm>

#include "execution/state.hpp"

namespace sim {
namespace {

/// Global memory moves in aligned pieces of this many bytes. An aligned access lies in one.
constexpr Address sector_size = 32;

bool is_global(const Region& region) {
  return region.kind == Region::Kind::device || region.kind == Region::Kind::variable ||
         region.is_on_host();
}

}  // namespace

void Counter::on_access(const Access& access) {
  const Space space = access.instruction->space;
  if (space != Space::global && space != Space::generic) return;

  std::array<Address, warp_size> sectors{};
  auto* last = sectors.begin();
  std::uint64_t bytes = 0;
  std::uint64_t host_bytes = 0;
  for_each_lane(access.lanes, [&](unsigned lane) {
    const Region& region = *access.regions[lane];
    if (!is_global(region)) return;
    bytes += access.size;
    if (region.is_on_host()) host_bytes += access.size;
    const Address sector = access.addresses[lane] / sector_size;
    if (last == sectors.begin() || last[-1] != sector) *last++ = sector;
  });
  if (bytes == 0) return;
  std::sort(sectors.begin(), last);
  const auto distinct = std::unique(sectors.begin(), last) - sectors.begin();

  if (access.kind == Access::Kind::read) {
    ++counts_.load_requests;
    counts_.load_sectors += distinct;
    counts_.bytes_to_device += host_bytes;
  } else {
    ++counts_.store_requests;
    counts_.store_sectors += distinct;
    counts_.stored_bytes += bytes;
    counts_.bytes_to_host += host_bytes;
  }
}

void Counter::on_launch_end(const Launch& launch) {
  ++counts_.launches;
  for (std::size_t i = 0; i < launch.tallies.size(); ++i) {
    const Tally& tally = launch.tallies[i];
    counts_.warp_instructions += tally.warps;
    counts_.thread_instructions += tally.threads;
    counts_.divergent_branches += tally.divergences;
    if (launch.kernel.code[i].is_float_arithmetic) counts_.float_operations += tally.threads;
  }
}

}  // namespace sim
