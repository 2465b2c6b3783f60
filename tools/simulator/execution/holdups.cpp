#include "execution/holdups.hpp"

#include <utility>

namespace sim {
namespace {

constexpr unsigned places_a_hold = 8;  // On average.
constexpr unsigned most_rounds_held = 8;

}  // namespace

Holdups::Holdups(const Launch& launch, const Order& order)
    : launch_(launch), random_(order.seed + launch.clock) {
  if (order.kind != Order::Kind::seeded || launch.kernel.is_from_library) return;
  const std::vector<Instruction>& code = launch.kernel.code;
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
  if (held_ != nullptr || launch_.changes == changes_ ||
      !is_beside_signal_[launch_.kernel.index_of(next)] || random_() % places_a_hold != 0) {
    return false;
  }
  held_ = &warp;
  rounds_held_ = 0;
  return true;
}

bool Holdups::end_round() {
  if (held_ == nullptr) return false;
  const bool was_quiet = std::exchange(changes_, launch_.changes) == launch_.changes;
  if (was_quiet || ++rounds_held_ == most_rounds_held) held_ = nullptr;
  return true;
}

}  // namespace sim
