#include "checks/counts/busiest.hpp"

namespace sim {

void Busiest::start_block(const Block& block) {
  warps_.resize(std::max<std::size_t>(warps_.size(), block.warps.back().number + 1));
  for (const Warp& warp : block.warps) warps_[warp.number] = {};
}

void Busiest::add(const Access& access, LaneMask global, LaneMask shared) {
  const auto add_to = [](ByLane& sums, LaneMask lanes, std::uint32_t amount) {
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      sums[lane] += (lanes & lane_bits[lane]) != 0 ? amount : 0;
    }
  };
  Work& work = warps_[access.warp->number];
  const bool reads = access.kind == Access::Kind::read;
  if (global != 0) add_to(reads ? work.loaded_bytes : work.stored_bytes, global, access.size);
  if (shared != 0 && reads) add_to(work.shared_reads, shared, access.instruction->vector_length);
}

void Busiest::end_block(const Block& block, CourseSimCounts& launch) const {
  std::uint64_t bytes = 0;
  std::uint32_t loaded = 0, stored = 0, shared_reads = 0;
  for (const Warp& warp : block.warps) {
    const Work& work = warps_[warp.number];
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      bytes += std::uint64_t{work.loaded_bytes[lane]} + work.stored_bytes[lane];
      loaded = std::max(loaded, work.loaded_bytes[lane]);
      stored = std::max(stored, work.stored_bytes[lane]);
      shared_reads = std::max(shared_reads, work.shared_reads[lane]);
    }
  }
  const auto raise = [](std::uint64_t& most, std::uint64_t value) { most = std::max(most, value); };
  raise(launch.busiest_block_bytes, bytes);
  raise(launch.busiest_thread_loaded_bytes, loaded);
  raise(launch.busiest_thread_stored_bytes, stored);
  raise(launch.busiest_thread_shared_reads, shared_reads);
}

}  // namespace sim
