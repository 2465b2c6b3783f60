#include "app/residency.hpp"

#include <course/cuda_check.hpp>
#include <course/device_info.hpp>
#include <course/input_error.hpp>

#include <fmt/format.h>

namespace block_sync {

unsigned resident_blocks(const void* kernel, unsigned threads) {
  int each = 0;
  CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, threads, 0));
  return each * course::multiprocessor_count();
}

void require_resident(unsigned blocks, unsigned room) {
  if (blocks <= room) return;
  throw course::InputError(fmt::format(
      "a barrier for {} blocks would wait for ever, so it was not launched: {} holds only {} of "
      "them at once, and starts another only when one ends",
      blocks, course::device_info().name, room));
}

void launch_resident(const void* kernel, unsigned blocks, unsigned threads, void** arguments) {
  const unsigned room = resident_blocks(kernel, threads);
  if (blocks > room && course::device_info().is_simulator) {
    CUDA_CHECK(cudaLaunchKernel(kernel, blocks, threads, arguments, 0, nullptr));
    return;
  }
  require_resident(blocks, room);
  // Only this kind of launch promises that the blocks which fit do run together.
  CUDA_CHECK(cudaLaunchCooperativeKernel(kernel, blocks, threads, arguments, 0, nullptr));
}

}  // namespace block_sync
