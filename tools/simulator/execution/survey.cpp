#include "execution/survey.hpp"

#include "execution/interpreter.hpp"

namespace sim {

void Survey::run(Launch& launch) {
  launch.observers = {this};
  launch.tallies.assign(launch.kernel.code.size(), {});
  try {
    // The last blocks usually have the end of the array, but any share of a grid may be spare.
    for (std::uint64_t left = volume(launch.shape.grid); left > 0 && !is_decided();
         left = left * 3 / 4) {
      run_first_warp(launch, left - 1);
    }
  } catch (const KernelStopped&) {
    may_reach_goal_ = true;  // An assertion may have missed the work of the warps left out.
  }
}

void Survey::run_first_warp(Launch& launch, std::uint64_t block_index) {
  constexpr std::uint64_t most_instructions = 2'000'000;
  constexpr std::uint64_t slice = 4096;
  const std::unique_ptr<Block> block = make_block(launch, 0);
  start_block(*block, launch, block_index);
  Warp& warp = block->warps.front();
  block->live_threads = std::popcount(warp.live);  // So a barrier waits for no other warp.
  Holdups none(launch, {});
  const std::uint64_t deadline = launch.clock + most_instructions;
  for (SliceEnd end = SliceEnd::out_of_time;
       end == SliceEnd::out_of_time && launch.clock < deadline && !is_decided();) {
    end = run_slice(warp, slice, none);
  }
  may_reach_goal_ |= warp.live != 0;
}

void Survey::restore_variables() const {
  for (const auto& [place, old] : overwritten_) *place = old;
}

void Survey::on_access(const Access& access) {
  for_each_lane(access.kind == Access::Kind::read ? 0 : access.lanes, [&](unsigned lane) {
    const Region& region = *access.regions[lane];
    if (region.kind != Region::Kind::variable) return;
    std::byte* const bytes = region.bytes_at(access.addresses[lane]);
    for (unsigned i = 0; i < access.size; ++i) overwritten_.try_emplace(bytes + i, bytes[i]);
  });
  for_each_lane(access.refused, [&](unsigned lane) {
    if (access.regions[lane] != nullptr) return;  // It is near a real buffer.
    const std::uint64_t offset = access.addresses[lane] - start;
    has_strayed_ |= offset >= size_;
    may_reach_goal_ |= offset >= goal_;
  });
}

}  // namespace sim
