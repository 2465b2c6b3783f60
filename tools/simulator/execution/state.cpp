#include "execution/state.hpp"

#include <fmt/format.h>

namespace sim {

LaneMask Warp::companions_of(unsigned lane) const {
  const Instruction& own = *std::find_if(at_warp_sync.begin(), at_warp_sync.end(), [&](Path path) {
                              return (path.lanes & lane_bit(lane)) != 0;
                            })->at;
  LaneMask same_kind = 0;
  for (const Path& path : at_warp_sync) {
    if (path.at->run == own.run && path.at->mode == own.mode) same_kind |= path.lanes;
  }
  LaneMask same_mask = 0;
  for (unsigned other = 0; other < warp_size; ++other) {
    same_mask |= members[other] == members[lane] ? lane_bits[other] : 0;
  }
  return same_kind & same_mask;
}

std::string describe_point(const Dim3& point, const Dim3& size) {
  if (size[2] > 1) return fmt::format("({}, {}, {})", point[0], point[1], point[2]);
  if (size[1] > 1) return fmt::format("({}, {})", point[0], point[1]);
  return std::to_string(point[0]);
}

std::string describe_thread(const Warp& warp, unsigned lane) {
  const Shape& shape = warp.launch->shape;
  return fmt::format(
      "thread {} of block {}",
      describe_point(point_in(shape.block, warp.index * warp_size + lane), shape.block),
      describe_point(warp.block->index, shape.grid));
}

void stop_kernel(const Warp& warp, const Instruction& instruction, FaultKind kind,
                 std::string message, std::string fix) {
  throw KernelStopped{
      warp.launch->kernel.fault_at(instruction, kind, std::move(message), std::move(fix))};
}

}  // namespace sim
