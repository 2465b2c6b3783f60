#include "execution/holdups.hpp"

#include <utility>

namespace sim {
namespace {

constexpr unsigned places_a_hold = 8;  // On average.
constexpr unsigned most_rounds_held = 8;

}  // namespace

Holdups::Holdups(const Launch& launch, const Schedule& schedule)
    : launch_(launch),
      random_(schedule.order.seed + launch.clock),
      awaits_straggler_(schedule.has_straggler) {
  const std::vector<Instruction>& code = launch.kernel.code;
  if (awaits_straggler_) is_beside_signal_.resize(code.size() + 1);
  if (schedule.order.kind != Order::Kind::seeded || launch.kernel.is_from_library) return;
  const bool waits = std::any_of(code.begin(), code.end(), [](const Instruction& instruction) {
    return instruction.polls && instruction.is_signal();
  });
  if (!waits) return;
  is_beside_signal_.resize(code.size() + 1);
  for (std::size_t i = 0; i < code.size(); ++i) {
    // Polls are so many that they would take every hold.
    if (code[i].is_signal() && !(code[i].polls && code[i].is_waiting)) {
      is_beside_signal_[i] = is_beside_signal_[i + 1] = true;
    }
  }
}

bool Holdups::strike(const Warp& warp, const Instruction& next) {
  if (awaits_straggler_) {
    const bool is_global = next.space == Space::global || next.space == Space::generic;
    if (next.role != Role::store || next.ordering.is_strong() || !is_global) return false;
    awaits_straggler_ = false;
    holds_straggler_ = true;
    held_ = &warp;
    return true;
  }
  if (held_ != nullptr || launch_.changes == changes_ ||
      !is_beside_signal_[launch_.kernel.index_of(next)] || random_() % places_a_hold != 0) {
    return false;
  }
  held_ = &warp;
  rounds_held_ = 0;
  return true;
}

void Holdups::release_straggler() {
  holds_straggler_ = false;
  held_ = nullptr;
}

bool Holdups::end_round() {
  if (held_ == nullptr || holds_straggler_) return false;
  const bool was_quiet = std::exchange(changes_, launch_.changes) == launch_.changes;
  if (was_quiet || ++rounds_held_ == most_rounds_held) held_ = nullptr;
  return true;
}

}  // namespace sim
