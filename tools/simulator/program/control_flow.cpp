#include "program/control_flow.hpp"

#include <algorithm>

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

}  // namespace sim
