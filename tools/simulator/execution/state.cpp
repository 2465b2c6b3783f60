#include "execution/state.hpp"

#include <fmt/format.h>

namespace sim {
namespace {

/// Shows only the axes that the launch uses.
std::string describe_point(const Dim3& point, const Dim3& size) {
  if (size[2] > 1) return fmt::format("({}, {}, {})", point[0], point[1], point[2]);
  if (size[1] > 1) return fmt::format("({}, {})", point[0], point[1]);
  return std::to_string(point[0]);
}

}  // namespace

std::string describe_thread(const Warp& warp, unsigned lane) {
  const Shape& shape = warp.launch->shape;
  return fmt::format(
      "thread {} of block {}",
      describe_point(point_in(shape.block, warp.index * warp_size + lane), shape.block),
      describe_point(warp.block->index, shape.grid));
}

void stop_kernel(const Warp& warp, const Instruction& instruction, std::string kind,
                 std::string message, std::string fix) {
  throw KernelStopped{warp.launch->kernel.fault_at(instruction, std::move(kind), std::move(message),
                                                   std::move(fix))};
}

}  // namespace sim
