#include "checks/races/unfenced_atomics.hpp"

#include <algorithm>

#include "program/slice.hpp"

namespace sim {
namespace {

/// An exchange also counts, since it is the usual way to read a total and reset it.
bool fetches_value(const Instruction& instruction) {
  const bool is_load = instruction.role == Role::load && instruction.ordering.is_strong();
  return (is_load || instruction.changes_nothing || instruction.replaces) && !instruction.polls &&
         !instruction.drops_result;
}

bool takes_ticket(const Instruction& instruction) {
  return instruction.role == Role::atomic && !instruction.drops_result && !instruction.polls &&
         !fetches_value(instruction);
}

/// The first of the waits and tickets that decide a branch. A single look at a counter is neither.
const Instruction* first_flag_read(const Kernel& kernel) {
  std::vector<Slot> guards;
  for (const Instruction& any : kernel.code) {
    if (any.is_guarded()) guards.push_back(any.guard);
  }
  const Instruction* first = nullptr;
  for (const std::uint32_t position : Slicer(kernel).feeding(guards)) {
    const Instruction& read = kernel.code[position];
    if (read.reads_memory() && (read.polls || takes_ticket(read)) &&
        (first == nullptr || read.rank < first->rank))
      first = &read;
  }
  return first;
}

/// In a loop that takes work from a queue, a ticket is no news of any other word.
bool is_among_tickets(const Kernel& kernel, const Instruction& read) {
  return std::ranges::any_of(kernel.loops, [&](const Loop& loop) {
    return loop.holds(read) && std::ranges::any_of(kernel.code, [&](const Instruction& other) {
             return loop.holds(other) && takes_ticket(other);
           });
  });
}

/// Such as the look at a maximum that spares most threads their atomicMax.
bool precedes_update(const Kernel& kernel, const Instruction& read) {
  return std::ranges::any_of(kernel.code, [&](const Instruction& other) {
    return other.role == Role::atomic && !other.replaces && !other.changes_nothing &&
           other.rank > read.rank && other.offset == read.offset &&
           kernel.dataflow_of(other).address == kernel.dataflow_of(read).address;
  });
}

}  // namespace

bool UnfencedAtomics::start_launch(const Launch& launch) {
  const Kernel& kernel = launch.kernel;
  value_reads_.clear();
  if (kernel.is_from_library || std::ranges::none_of(kernel.code, fetches_value)) return false;
  const Instruction* const flag = first_flag_read(kernel);
  for (const Instruction& read : kernel.code) {
    if (flag != nullptr && read.rank > flag->rank && fetches_value(read) &&
        !is_among_tickets(kernel, read) && !precedes_update(kernel, read)) {
      value_reads_.insert(&read);
    }
  }
  if (!value_reads_.empty()) if_fenced.start_launch(launch);
  return !value_reads_.empty();
}

void UnfencedAtomics::consider(const Race& race, const Access& access, unsigned lane,
                               Use earlier_use) {
  const auto writes = [](const Instruction* side) {
    return side->role != Role::load && !side->changes_nothing;
  };
  const Instruction* const own = access.instruction;
  const Instruction* const other = race.earlier.instruction();
  const bool reads_value = value_reads_.contains(own) && writes(other);
  if (!reads_value && !(value_reads_.contains(other) && writes(own))) return;

  const Address address = access.addresses[lane];
  const HappensBefore::Viewpoint viewpoint(if_fenced, *access.warp,
                                           race.region->kind == Region::Kind::shared);
  if (viewpoint.relation(race.earlier.stamp, earlier_use, lane, address) != Relation::ordered) {
    // No flag lies between the two, so the read takes whatever is there.
    if (writes(other)) value_reads_.erase(own);
    if (writes(own)) value_reads_.erase(other);
  } else if (reads_value && (!suspects_.contains(own) ||
                             (suspects_.at(own).second.is_warning && !race.is_warning()))) {
    suspects_.insert_or_assign(own, std::pair{address, explain_unfenced_value(race)});
  }
}

std::vector<std::pair<Address, Fault>> UnfencedAtomics::end_launch() {
  std::vector<std::pair<Address, Fault>> found;
  for (auto& [read, suspect] : std::exchange(suspects_, {})) {
    if (value_reads_.contains(read)) found.push_back(std::move(suspect));
  }
  return found;
}

}  // namespace sim
