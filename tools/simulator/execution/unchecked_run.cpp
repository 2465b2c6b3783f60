#include "execution/unchecked_run.hpp"

namespace sim {

void UncheckedRun::run(Launch& launch, Straggler straggler) {
  if (!has_finished_) return;
  Schedule schedule{.instruction_limit = 30'000'000, .straggler = straggler, .brief_rounds = 160};
  if (const std::uint64_t blocks = volume(launch.shape.grid); blocks >= long_grid_ && blocks > 4) {
    schedule.next_block = [blocks, next = std::uint64_t{0}]() mutable {
      if (next == 2) next = blocks - 2;
      return next < blocks ? std::optional(next++) : std::nullopt;
    };
  }
  launch.observers.clear();
  has_finished_ = !run_launch(launch, schedule) && launch.refused_accesses == 0;
}

}  // namespace sim
