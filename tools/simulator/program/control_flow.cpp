#include "program/control_flow.hpp"

#include <algorithm>
#include <set>

namespace sim {
namespace {

/// True if a way leads from `start` to an instruction that passes `is_goal`, around `avoided`.
template <typename Goal>
bool has_way(const Kernel& kernel, std::uint32_t start, std::uint32_t avoided, Goal is_goal) {
  std::vector<bool> visited(kernel.code.size());
  visited[avoided] = true;
  for (std::vector<std::uint32_t> pending = {start}; !pending.empty();) {
    const std::uint32_t position = pending.back();
    pending.pop_back();
    if (visited[position]) continue;
    visited[position] = true;
    if (is_goal(position)) return true;
    for (const std::uint32_t next : successors_of(kernel, position)) pending.push_back(next);
  }
  return false;
}

bool ends_routine(const Instruction& instruction) {
  return instruction.flow == Flow::ret || instruction.flow == Flow::exit;
}

bool only_computes(const Kernel& kernel, const Instruction& instruction) {
  if (instruction.touches_memory())
    return instruction.role == Role::load || instruction.space == Space::local;
  return instruction.flow == Flow::branch ||
         (instruction.flow == Flow::next && !kernel.dataflow_of(instruction).results.empty());
}

/// True of the parts of device math that are not inlined.
bool functions_only_compute(const Kernel& kernel) {
  return std::all_of(kernel.code.begin() + kernel.routines.front().end, kernel.code.end(),
                     [&](const Instruction& instruction) {
                       return instruction.flow == Flow::call || instruction.flow == Flow::ret ||
                              only_computes(kernel, instruction);
                     });
}

}  // namespace

std::vector<std::uint32_t> successors_of(const Kernel& kernel, std::uint32_t position) {
  const Instruction& instruction = kernel.code[position];
  std::vector<std::uint32_t> next;
  if (instruction.flow == Flow::jump_table) next = kernel.jump_tables[instruction.target];
  if (instruction.flow == Flow::branch) next.push_back(instruction.target);
  const bool leaves = !next.empty() || ends_routine(instruction);
  if (!leaves || instruction.is_guarded()) next.push_back(position + 1);
  return next;
}

bool leads_to(const Kernel& kernel, std::uint32_t start, std::uint32_t goal) {
  const auto is_goal = [&](std::uint32_t at) { return at == goal; };
  return has_way(kernel, start, kernel.routine_holding(start).end - 1, is_goal);
}

bool always_accompanies(const Kernel& kernel, std::uint32_t position, std::uint32_t other) {
  return !has_way(kernel, 0, position, [&](std::uint32_t at) { return at == other; }) ||
         !has_way(kernel, other, position,
                  [&](std::uint32_t at) { return ends_routine(kernel.code[at]); });
}

std::vector<std::uint32_t> tests_of(const Kernel& kernel, const Loop& loop) {
  std::vector<std::uint32_t> tests;
  const Instruction* before = nullptr;
  for (const Instruction& instruction : kernel.code) {
    if (instruction.flow == Flow::next || !instruction.is_guarded()) continue;
    if (instruction.rank < loop.first && (before == nullptr || instruction.rank > before->rank)) {
      before = &instruction;
    }
    if (!loop.holds(instruction)) continue;
    const std::vector<std::uint32_t> next = successors_of(kernel, kernel.index_of(instruction));
    const auto is_outside = [&](std::uint32_t at) { return !loop.holds(kernel.code[at]); };
    if (ends_routine(instruction) || std::any_of(next.begin(), next.end(), is_outside)) {
      tests.push_back(kernel.index_of(instruction));
    }
  }
  if (before != nullptr) tests.push_back(kernel.index_of(*before));
  return tests;
}

std::uint32_t last_rank_decided_by(const Kernel& kernel, const Instruction& branch,
                                   const Loop& loop) {
  std::map<std::uint32_t, const Instruction*> ahead = {{branch.rank, &branch}};  // By rank.
  std::uint32_t last = branch.rank;
  do {
    const Instruction& instruction = *ahead.extract(ahead.begin()).mapped();
    last = instruction.rank;
    for (const std::uint32_t position : successors_of(kernel, kernel.index_of(instruction))) {
      const Instruction& next = kernel.code[position];
      if (!loop.holds(next) || next.rank == loop.first) return loop.last;
      if (next.rank > last) ahead[next.rank] = &next;
    }
  } while (ahead.size() > 1);
  return last;
}

std::optional<Detour> detour_from(const Kernel& kernel, const Instruction& branch) {
  Detour detour;
  std::set<std::uint32_t> visited;
  std::map<std::uint32_t, const Instruction*> ahead = {{branch.rank, &branch}};  // By rank.
  do {
    const Instruction& instruction = *ahead.extract(ahead.begin()).mapped();
    const Dataflow& dataflow = kernel.dataflow_of(instruction);
    const bool is_harmless = instruction.flow == Flow::call ? functions_only_compute(kernel)
                                                            : only_computes(kernel, instruction);
    if (!is_harmless) return std::nullopt;
    detour.results.insert(detour.results.end(), dataflow.results.begin(), dataflow.results.end());
    for (const std::uint32_t position : successors_of(kernel, kernel.index_of(instruction))) {
      const Instruction& next = kernel.code[position];
      if (next.rank <= branch.rank) return std::nullopt;
      if (visited.insert(position).second) ahead[next.rank] = &next;
    }
  } while (ahead.size() > 1);
  if (ahead.empty()) return std::nullopt;
  detour.join = ahead.begin()->second;
  return detour;
}

}  // namespace sim
