#include "checks/uninitialized/warp_taint.hpp"

namespace sim {

LaneMask WarpTaint::lanes(const std::vector<Slot>& slots) const {
  LaneMask any = 0;
  for (const Slot slot : slots) any |= lanes(slot);
  return any;
}

void WarpTaint::set(Slot slot, unsigned lane, Taint taint) {
  taint.bits &= slot.width == 0 ? 1 : bits_of_size(slot.width);
  LaneMask& lanes = lanes_[slot.number()];
  lanes &= ~lane_bit(lane);
  unset_[slot.number()] &= ~lane_bit(lane);
  if (!taint) return;
  lanes |= lane_bit(lane);
  rows_[slot.number()][lane] = taint;
}

void WarpTaint::clear(const std::vector<Slot>& slots, LaneMask lanes) {
  for (const Slot slot : slots) lanes_[slot.number()] &= ~lanes;
}

Taint WarpTaint::read_local(unsigned lane, Address address, unsigned size) const {
  Taint taint;
  for (unsigned index = 0; index < size && local_; ++index) {
    const LocalByte byte = local_[lane * local_size_ + address + index];
    taint.insert({byte.bits, byte.trace}, index);
  }
  return taint;
}

WarpTaint::LocalByte* WarpTaint::local_at(unsigned lane, Address address) {
  if (!local_) local_ = ZeroedArray<LocalByte>(local_size_ * warp_size);
  return &local_[lane * local_size_ + address];
}

void WarpTaint::write_local(unsigned lane, Address address, unsigned size, Taint taint) {
  if (!taint && !local_) return;
  LocalByte* const bytes = local_at(lane, address);
  for (unsigned index = 0; index < size; ++index) {
    bytes[index] = {static_cast<std::uint8_t>(taint.byte(index).bits), taint.trace};
  }
}

void WarpTaint::enter(const Warp& warp, const Routine& routine, LaneMask lanes) {
  for (const Slot slot : routine.registers) {
    if (slot == routine.frame) continue;
    lanes_[slot.number()] |= lanes;
    unset_[slot.number()] |= lanes;
  }
  for_each_lane(routine.variables.size == 0 ? 0 : lanes, [&](unsigned lane) {
    const Address start = warp.registers.get(routine.frame, lane) + routine.variables.offset;
    std::fill_n(local_at(lane, start), routine.variables.size, LocalByte{0xff, {}});
  });
}

void WarpTaint::enter(const Detour& detour, Slot condition, LaneMask lanes) {
  for_each_lane(lanes, [&](unsigned lane) {
    excursions_.push_back({&detour, lane, get(condition, lane).smeared()});
  });
}

void WarpTaint::arrive(const Instruction& instruction, LaneMask lanes) {
  std::erase_if(excursions_, [&](const Excursion& excursion) {
    if (excursion.detour->join != &instruction || (lanes & lane_bit(excursion.lane)) == 0)
      return false;
    for (const Slot result : excursion.detour->results)
      set(result, excursion.lane, excursion.cause);
    return true;
  });
}

/// Runs the instruction with the undefined bits flipped: in each source alone, then in all. What
/// changes in a result is undefined. That needs no rule for each opcode, and sees that a mask, a
/// select or `false &&` drops garbage.
void WarpTaint::probe(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                      Warp& scratch, std::vector<Row>& results) const {
  const Kernel& kernel = warp.launch->kernel;
  const Dataflow& dataflow = kernel.dataflow_of(instruction);
  const auto run_flipping = [&](const std::vector<Slot>& flipped) {
    for (const Slot source : dataflow.sources) {
      std::memcpy(scratch.registers.row<char>(source), warp.registers.row<char>(source),
                  source.width == 0 ? sizeof(LaneMask) : source.width * warp_size);
    }
    for (const Slot source : flipped) {
      for_each_lane(lanes & this->lanes(source), [&](unsigned lane) {
        scratch.registers.set(source, lane,
                              warp.registers.get(source, lane) ^ get(source, lane).bits);
      });
    }
    instruction.run(scratch, instruction, lanes);
  };

  run_flipping({});
  std::vector<std::array<std::uint64_t, warp_size>> plain(results.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    for_each_lane(lanes, [&](unsigned lane) {
      plain[i][lane] = scratch.registers.get(dataflow.results[i], lane);
    });
  }
  const auto compare = [&](const std::vector<Slot>& flipped) {
    run_flipping(flipped);
    for (std::size_t i = 0; i < results.size(); ++i) {
      for_each_lane(lanes, [&](unsigned lane) {
        Taint change{plain[i][lane] ^ scratch.registers.get(dataflow.results[i], lane)};
        for (const Slot source : flipped) {
          if (const Taint cause = get(source, lane)) change.trace = cause.trace;
        }
        if (flipped.size() == 1 || !results[i][lane]) results[i][lane].insert(change, 0);
      });
    }
  };
  std::vector<Slot> tainted;
  for (const Slot source : dataflow.sources) {
    if ((this->lanes(source) & lanes) == 0) continue;
    compare({source});
    tainted.push_back(source);
  }
  if (tainted.size() > 1) compare(tainted);
}

void WarpTaint::compute(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                        const Origins& origins, Warp& scratch) {
  const Kernel& kernel = warp.launch->kernel;
  const Dataflow& dataflow = kernel.dataflow_of(instruction);
  const LaneMask tainted = lanes & this->lanes(dataflow.sources);
  if (tainted == 0) return clear(dataflow.results, lanes);

  // Padding shares a register with real fields, and arithmetic on those may well ignore it.
  const auto is_padding = [&](Taint taint) {
    return taint.trace.is_computed == 0 &&
           origins.extent(taint.trace) == Origins::Extent::part_of_load;
  };
  std::vector<Row> results(dataflow.results.size());
  LaneMask probed = tainted;
  for (std::size_t i = 0; i < dataflow.sources.size() && instruction.role == Role::mixes; ++i) {
    for_each_lane(probed & this->lanes(dataflow.sources[i]), [&](unsigned lane) {
      const Taint taint = get(dataflow.sources[i], lane);
      if (is_padding(taint)) return;
      for (Row& result : results) result[lane] = taint.smeared();
      probed &= ~lane_bit(lane);
    });
  }
  if (probed != 0) probe(warp, instruction, probed, scratch, results);

  clear(dataflow.results, lanes);
  for (std::size_t i = 0; i < results.size(); ++i) {
    for_each_lane(tainted, [&](unsigned lane) {
      Taint taint = results[i][lane];
      const bool is_float = instruction.role == Role::mixes && instruction.type.is_float();
      if (is_float || (instruction.role != Role::copies_bits && !is_padding(taint)))
        taint.trace.is_computed = 1;
      set(dataflow.results[i], lane, taint);
    });
  }
}

}  // namespace sim
