#include "execution/access.hpp"

namespace sim {
namespace {

/// The region that `address` in `space` is in or near.
const Region* region_near(Warp& warp, Space space, Address address) {
  switch (space) {
    case Space::shared: {
      const std::vector<Region>& arrays = warp.block->shared_arrays;
      const Address index = (address + shared_spacing / 2) / shared_spacing - 1;
      return index < arrays.size() ? &arrays[index] : nullptr;
    }
    case Space::local: return &warp.local;
    case Space::parameter: return &warp.launch->parameters;
    default: return warp.launch->memory.near(address);
  }
}

std::byte* bytes_in(const Warp& warp, const Region& region, unsigned lane, Address address) {
  return &region == &warp.local ? warp.local_bytes(lane, address) : region.bytes_at(address);
}

bool is_read_only(const Region& region) {
  return region.kind == Region::Kind::constant || region.kind == Region::Kind::parameters;
}

}  // namespace

// The arrays of the access are filled in only for the lanes that take part.
LaneBytes::LaneBytes(Warp& warp, const Instruction& instruction, LaneMask lanes, Slot base,
                     Access::Kind kind) {
  Access access;
  access.warp = &warp;
  access.instruction = &instruction;
  access.kind = kind;
  access.size = instruction.type.size * instruction.vector_length;
  access.refused = 0;

  const bool writes = kind != Access::Kind::read;
  const Address address_bits = base.width == 8 ? UINT64_MAX : UINT32_MAX;
  const Region* region = nullptr;  // Neighbouring lanes nearly always use the same one.
  Space region_space = Space::registers;
  bool usable = false;
  for_each_lane(lanes, [&](unsigned lane) {
    Address address = (warp.registers.get(base, lane) + instruction.offset) & address_bits;
    Space space = instruction.space;
    if (space == Space::generic) {
      space = space_of(address);
      address -= window_of(space);
    }
    bool inside = usable && space == region_space && region->covers(address, access.size);
    if (!inside) {
      region = region_near(warp, space, address);
      region_space = space;
      usable = region != nullptr && !region->is_freed() && !(writes && is_read_only(*region));
      inside = usable && region->covers(address, access.size);
    }
    access.addresses[lane] = address;
    access.regions[lane] = region;
    if (inside && (address & (access.size - 1)) == 0) {
      bytes_[lane] = bytes_in(warp, *region, lane, address);
    } else {
      bytes_[lane] = nowhere_.data();
      access.refused |= lane_bit(lane);
    }
  });
  access.lanes = lanes & ~access.refused;

  Launch& launch = *warp.launch;
  launch.refused_accesses += std::popcount(access.refused);
  if (kind == Access::Kind::write && region_space == Space::global) {
    launch.last_progress = launch.clock;
  }
  if (instruction.polls) ++warp.polls;
  for (Observer* observer : launch.observers) observer->on_access(access);
}

const std::byte* generic_bytes(Warp& warp, unsigned lane, Address address, std::uint64_t size) {
  const Space space = space_of(address);
  address -= window_of(space);
  const Region* const region = region_near(warp, space, address);
  if (region == nullptr || region->is_freed() || !region->covers(address, size)) return nullptr;
  return bytes_in(warp, *region, lane, address);
}

}  // namespace sim
