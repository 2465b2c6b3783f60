/// @file
/// The relay: a test of any barrier for a whole grid. In each round every thread writes a value,
/// meets the others, and checks the value of a thread in another block.
#pragma once

#include "app/residency.hpp"
#include "app/trace.hpp"
#include "block_sync.hpp"

#include <course/transfers.hpp>

namespace block_sync {

/// The argument of a relay's kernel.
struct RelayArguments {
  BarrierState* state;    ///< For the barrier.
  std::uint32_t* values;  ///< Two for each thread: one for even rounds, and one for odd.
  unsigned* stale;        ///< For each thread, how often it has read a wrong value.
  unsigned first_round;   ///< The rounds of earlier launches.
  unsigned rounds;        ///< The rounds of this one.
  Trace trace;            ///< For the timeline.
};

/// The two kernels that relay.cuh makes of one barrier.
struct RelayKernels {
  const void* checked;  ///< The relay.
  const void* bare;     ///< The barrier alone, round after round, for timing.
};

/// The memory of a relay, which lasts from launch to launch.
class Relay {
 public:
  /// Prepares for launches of `blocks` blocks of `threads` threads.
  Relay(unsigned blocks, unsigned threads) : blocks_(blocks), threads_(threads) {}

  /// Launches `kernel`, one of some RelayKernels, for `rounds` more rounds.
  /// @throws course::InputError if the blocks cannot all be resident on a GPU.
  void run(const void* kernel, unsigned rounds, Trace trace = {}) {
    RelayArguments relay{state_.data(), values_.data(), stale_.data(), rounds_done_, rounds, trace};
    void* arguments[] = {&relay};
    launch_resident(kernel, blocks_, threads_, arguments);
    rounds_done_ += rounds;
  }

  /// Waits for the device, and returns how many reads so far have found a wrong value.
  std::uint64_t stale_reads() const {
    std::uint64_t sum = 0;
    for (const unsigned count : course::to_host(stale_)) sum += count;
    return sum;
  }

 private:
  unsigned blocks_;
  unsigned threads_;
  unsigned rounds_done_ = 0;
  course::DeviceBuffer<BarrierState> state_ = course::zeroed<BarrierState>(1);
  course::DeviceBuffer<unsigned> values_ = course::zeroed<unsigned>(2 * blocks_ * threads_);
  course::DeviceBuffer<unsigned> stale_ = course::zeroed<unsigned>(blocks_ * threads_);
};

}  // namespace block_sync
