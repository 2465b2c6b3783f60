#include "checks/counts/transactions.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace sim {
namespace {

constexpr unsigned bank_count = 32;
constexpr unsigned bank_width = 4;
constexpr unsigned bytes_a_pass = bank_count * bank_width;

using LaneAddresses = std::array<Address, warp_size>;

/// The addresses of `lanes` with no gaps between them, in `spare` if they have to be moved.
std::span<const Address> packed_addresses(const Access& access, LaneMask lanes,
                                          LaneAddresses& spare) {
  if (lanes == all_lanes) return access.addresses;
  std::size_t count = 0;
  for_each_lane(lanes, [&](unsigned lane) { spare[count++] = access.addresses[lane]; });
  return {spare.data(), count};
}

/// How many sectors `addresses` lie in; 0 if those do not ascend. It has no branch and no division,
/// to vectorise.
unsigned ascending_sectors(std::span<const Address> addresses) {
  constexpr int shift = std::countr_zero(sector_size);
  Address steps = 0;
  Address signs = 0;
  for (std::size_t i = 1; i < addresses.size(); ++i) {
    const Address step = (addresses[i] >> shift) - (addresses[i - 1] >> shift);
    steps += step != 0;
    signs |= step;
  }
  return static_cast<std::int64_t>(signs) < 0 ? 0 : static_cast<unsigned>(steps) + 1;
}

/// True if no address is a whole row of banks beyond the first, or before it: the common case.
bool lie_in_one_row(std::span<const Address> addresses) {
  const Address start = addresses.front() / bank_width * bank_width;
  Address offsets = 0;
  for (const Address address : addresses) offsets |= address - start;
  return offsets < bytes_a_pass;
}

/// A bank serves one word a pass, to every lane that wants it. Wide accesses are aligned, so two
/// share all of their banks or none, and the first word of each speaks for the rest.
unsigned passes_for(std::span<const Address> addresses) {
  if (lie_in_one_row(addresses)) return 1;
  std::array<std::array<std::uint32_t, warp_size>, bank_count> wanted;
  std::array<std::uint8_t, bank_count> counts{};
  if (std::is_sorted(addresses.begin(), addresses.end())) {  // Then equal words are neighbours.
    Address last = ~Address{0};
    for (const Address address : addresses) {
      const Address word = address / bank_width;
      counts[word % bank_count] += static_cast<int>(word != std::exchange(last, word));
    }
    return *std::max_element(counts.begin(), counts.end());
  }
  for (const Address address : addresses) {
    const auto word = static_cast<std::uint32_t>(address / bank_width);
    const unsigned bank = word % bank_count;
    std::uint32_t* const end = wanted[bank].data() + counts[bank];
    if (std::find(wanted[bank].data(), end, word) != end) continue;
    *end = word;
    ++counts[bank];
  }
  return *std::max_element(counts.begin(), counts.end());
}

/// True if each lane has the same address as lane `lane ^ distance`, where both take part.
bool lanes_pair_up(const Access& access, LaneMask lanes, unsigned distance) {
  if (lanes == all_lanes) {  // With no branch, to vectorise.
    Address differences = 0;
    for (unsigned lane = 0; lane < warp_size; ++lane)
      differences |= access.addresses[lane] ^ access.addresses[lane ^ distance];
    return differences == 0;
  }
  bool are_equal = true;
  for_each_lane(lanes, [&](unsigned lane) {
    const unsigned partner = lane ^ distance;
    if ((lanes & lane_bit(partner)) == 0) return;
    are_equal &= access.addresses[lane] == access.addresses[partner];
  });
  return are_equal;
}

/// Only lanes that are served together can conflict: half a warp for 64 bits, a quarter for 128.
/// A load serves twice as many if they ask for the same in pairs.
unsigned lanes_served_together(const Access& access, LaneMask lanes) {
  if (access.size <= bank_width) return warp_size;
  const bool is_paired = access.kind == Access::Kind::read &&
                         (lanes_pair_up(access, lanes, 1) || lanes_pair_up(access, lanes, 2));
  return bytes_a_pass / access.size * (is_paired ? 2 : 1);
}

/// Leaves out `free_passes` for each group of lanes that are served together.
unsigned count_passes(const Access& access, LaneMask lanes, unsigned free_passes) {
  const unsigned group_size = lanes_served_together(access, lanes);
  unsigned passes = 0;
  for (unsigned first = 0; first < warp_size; first += group_size) {
    const LaneMask group = lanes & (all_lanes >> (warp_size - group_size) << first);
    if (group == 0) continue;
    LaneAddresses spare;
    passes += passes_for(packed_addresses(access, group, spare)) - free_passes;
  }
  return passes;
}

}  // namespace

unsigned sectors_of(const Access& access, LaneMask lanes) {
  LaneAddresses spare;
  const std::span<const Address> addresses = packed_addresses(access, lanes, spare);
  if (const unsigned sectors = ascending_sectors(addresses)) return sectors;
  LaneAddresses sorted;
  std::sort(sorted.begin(), std::copy(addresses.begin(), addresses.end(), sorted.begin()));
  return ascending_sectors({sorted.data(), addresses.size()});
}

unsigned bank_passes_of(const Access& access, LaneMask lanes) {
  return count_passes(access, lanes, 0);
}

unsigned bank_conflicts_of(const Access& access, LaneMask lanes) {
  return count_passes(access, lanes, 1);
}

}  // namespace sim
