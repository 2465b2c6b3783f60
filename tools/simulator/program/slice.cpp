#include "program/slice.hpp"

#include <set>

namespace sim {

Slicer::Slicer(const Kernel& kernel, const Filter& counts)
    : kernel_(kernel), writers_(kernel.rows()) {
  for (std::uint32_t position = 0; position < kernel.code.size(); ++position) {
    const Instruction& instruction = kernel.code[position];
    if (!counts(instruction)) continue;
    const Dataflow& dataflow = kernel.dataflow[position];
    for (const Slot result : dataflow.results) writers_[result.number()].push_back(position);
    if (instruction.role == Role::store) {
      stores_[{dataflow.address.number(), instruction.offset}].push_back(position);
    }
  }
}

std::vector<std::uint32_t> Slicer::feeding(std::vector<Slot> rows) const {
  std::set<std::uint32_t> found;
  const auto add = [&](std::uint32_t position) {
    const std::vector<Slot>& sources = kernel_.dataflow[position].sources;
    const bool is_new = found.insert(position).second;
    if (is_new) rows.insert(rows.end(), sources.begin(), sources.end());
    return is_new;
  };
  while (!rows.empty()) {
    const Slot row = rows.back();
    rows.pop_back();
    for (const std::uint32_t position : writers_[row.number()]) {
      const Instruction& instruction = kernel_.code[position];
      if (!add(position) || instruction.role != Role::load) continue;
      const auto stores =
          stores_.find({kernel_.dataflow[position].address.number(), instruction.offset});
      if (stores == stores_.end()) continue;
      for (const std::uint32_t store : stores->second) add(store);
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace sim
