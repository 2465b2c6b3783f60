// The assembler says how many registers it spills, but not where.
#include <numeric>

#include "timing/code/passes.hpp"

namespace sim::timing {
namespace {

/// How many 32-bit values are alive at each instruction. One that a loop reads lives to its end.
std::vector<int> register_pressure(const Facts& facts) {
  const Kernel& kernel = facts.kernel;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> loops;
  for (std::uint32_t position = 0; position < kernel.code.size(); ++position) {
    const Instruction& instruction = kernel.code[position];
    if (instruction.flow == Flow::branch && instruction.target <= position) {
      loops.emplace_back(instruction.target, position);
    }
  }
  std::vector<int> pressure(kernel.code.size() + 1);
  for (std::uint32_t position = 0; position < kernel.code.size(); ++position) {
    for (const Slot slot : kernel.dataflow[position].results) {
      if (facts.writers(slot).front() != position || facts.readers(slot).empty()) continue;
      std::uint32_t last = std::max(facts.readers(slot).back(), position);
      for (const auto& [head, tail] : loops) {
        if (position < head && head <= last) last = std::max(last, tail);
      }
      pressure[position] += slot.width / 4;
      pressure[last + 1] -= slot.width / 4;
    }
  }
  std::partial_sum(pressure.begin(), pressure.end(), pressure.begin());
  pressure.pop_back();
  return pressure;
}

}  // namespace

std::vector<Spills> place_spills(const Facts& facts, const Allotment& allotment) {
  std::vector<Spills> spills(facts.kernel.code.size());
  if (allotment.spill_store_bytes == 0) return spills;
  const std::vector<int> pressure = register_pressure(facts);
  const int crowded =
      std::min<int>(*std::ranges::max_element(pressure) * 3 / 4, allotment.registers);
  std::vector<std::uint32_t> places;
  for (std::uint32_t position = 0; position < pressure.size(); ++position) {
    if (pressure[position] >= crowded) places.push_back(position);
  }
  const auto spread = [&](std::size_t count, std::uint16_t Spills::*kind) {
    for (std::size_t i = 0; i < count; ++i) ++(spills[places[i * places.size() / count]].*kind);
  };
  spread(allotment.spill_load_bytes / 4, &Spills::loads);
  spread(allotment.spill_store_bytes / 4, &Spills::stores);
  return spills;
}

}  // namespace sim::timing
