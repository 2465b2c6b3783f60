#include "app/turns_kernel.hpp"

#include "turns.cuh"

#include <course/transfers.hpp>

namespace block_sync {
namespace {

template <Sync sync>
__global__ void turns_kernel(Turns* turns, std::uint32_t* answer, std::uint32_t* history,
                             Trace trace) {
  trace_work(trace);
  const unsigned b = sync == Sync::with ? wait_for_turn(turns) : blockIdx.x;
  const std::uint32_t earlier = *answer;
  history[b] = *answer = earlier * b + (b + 1);
  trace_use(trace);
  if (sync == Sync::with) end_turn(turns);
}

}  // namespace

TurnsResult take_turns(unsigned blocks, Sync sync, Trace trace) {
  auto turns = course::zeroed<Turns>(1);
  auto answer = course::zeroed<std::uint32_t>(1);
  auto history = course::zeroed<std::uint32_t>(blocks);
  const auto kernel = sync == Sync::with ? turns_kernel<Sync::with> : turns_kernel<Sync::without>;
  kernel<<<blocks, 1>>>(turns.data(), answer.data(), history.data(), trace);
  CUDA_CHECK(cudaGetLastError());
  return {course::to_host(answer).front(), course::to_host(history)};
}

}  // namespace block_sync
