// What can be known of a kernel's addresses before it runs.
#include <cstring>

#include "program/passes.hpp"
#include "program/slice.hpp"

namespace sim {

void find_written_pointers(Kernel& kernel, Slot zero) {
  std::vector<Slot> targets;
  for (const Instruction& any : kernel.code) {
    if (any.uses_texture && any.role == Role::store) return;
    const bool may_be_global = any.space == Space::global || any.space == Space::generic;
    if (may_be_global && any.touches_memory() && any.role != Role::load)
      targets.push_back(kernel.dataflow_of(any).address);
  }
  std::vector<std::uint32_t> offsets;
  for (const std::uint32_t position : Slicer(kernel).feeding(targets)) {
    const Instruction& step = kernel.code[position];
    const unsigned size = step.type.size * step.vector_length;
    const bool is_named_parameter =
        step.space == Space::parameter && kernel.dataflow[position].address == zero;
    if (step.reads_memory() && !is_named_parameter && size >= sizeof(Address))
      return;  // It may be any pointer.
    for (unsigned done = 0; is_named_parameter && done < size; done += sizeof(Address)) {
      offsets.push_back(
          static_cast<std::uint32_t>((step.offset + done) / sizeof(Address) * sizeof(Address)));
    }
  }
  kernel.written_pointers = std::move(offsets);
}

void find_small_atomics(Kernel& kernel) {
  std::vector<std::vector<const Instruction*>> writers(kernel.rows());
  for (const Instruction& any : kernel.code) {
    for (const Slot result : kernel.dataflow_of(any).results)
      writers[result.number()].push_back(&any);
  }
  for (Instruction& access : kernel.code) {
    if (!access.touches_memory() || access.ordering.strength != Ordering::Strength::atomic ||
        access.offset != 0)
      continue;
    const std::vector<const Instruction*>& makers =
        writers[kernel.dataflow_of(access).address.number()];
    if (makers.size() != 1 || kernel.provenance_of(*makers[0]).opcode != "and.b64") continue;
    const Slot exact = makers[0]->operands[1], mask = makers[0]->operands[2];
    Address value = 0;
    std::memcpy(&value, &kernel.initial_registers[mask.offset], sizeof value);
    const bool rounds_down =
        writers[mask.number()].empty() && value == Address{0} - access.type.size;
    if (rounds_down && access.type.size <= 4 && access.vector_length == 1 &&
        access.role != Role::store)
      access.exact_address = exact;
  }
}

}  // namespace sim
