// The part of KernelBuilder that finds a routine's local arrays, and numbers their addresses.
#include <algorithm>

#include "program/kernel_builder.hpp"

namespace sim {
namespace {

constexpr std::size_t most_local_arrays = window_size / local_spacing - 2;

}  // namespace

/// nvcc puts all of a function's local variables into one array of bytes, and takes the address of
/// each by `add.u64 %rd1, %SPL, offset`. An element's offset is always added after that.
bool KernelBuilder::takes_local_address(const ptx::Instruction& syntax) {
  const auto is_named = [&](std::size_t index, std::string_view name) {
    return syntax.operands[index].terms.size() == 1 && syntax.operands[index].terms[0].name == name;
  };
  return syntax.opcode == "add.u64" && syntax.operands.size() == 3 &&
         (is_named(1, "%SPL") || is_named(1, "%SP")) && is_named(2, "");
}

ptx::Instruction KernelBuilder::with_array_number(ptx::Instruction syntax) {
  std::uint64_t& offset = syntax.operands[2].terms[0].number.bits;
  std::vector<LocalArray>& arrays = kernel_.local_arrays;
  if (offset >= routine().variables.size || arrays.size() == most_local_arrays) return syntax;
  const LocalArray array{current_, routine().variables.offset + static_cast<std::uint32_t>(offset)};
  const auto known = std::ranges::find_if(arrays, [&](const LocalArray& other) {
    return other.routine == array.routine && other.offset == array.offset;
  });
  offset += (known - arrays.begin() + 1) * local_spacing;
  if (known == arrays.end()) arrays.push_back(array);
  return syntax;
}

void KernelBuilder::measure_local_arrays() {
  for (LocalArray& array : kernel_.local_arrays) {
    if (array.routine != current_) continue;
    std::uint32_t end = routine().variables.offset + routine().variables.size;
    for (const LocalArray& next : kernel_.local_arrays) {
      if (next.routine == current_ && next.offset > array.offset) end = std::min(end, next.offset);
    }
    const auto [first, last] = module_->syntax().local_starts.equal_range(variables_name_);
    for (const auto& [name, offset] : std::ranges::subrange(first, last)) {
      const std::uint32_t next = routine().variables.offset + offset;
      if (next > array.offset) end = std::min(end, next);
    }
    array.size = end - array.offset;
  }
}

}  // namespace sim
