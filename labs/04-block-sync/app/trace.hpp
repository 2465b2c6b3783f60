/// @file
/// A record of when each block worked and waited, for the timeline, and how a kernel fills it. A
/// traced block also dawdles, so that the blocks arrive far apart.
#pragma once

#include <cstdint>

namespace block_sync {

/// One round of one block, in nanoseconds on the device's clock.
struct Stamps {
  std::uint64_t started;   ///< It began its own work.
  std::uint64_t arrived;   ///< It ended that, and came to the synchronisation.
  std::uint64_t released;  ///< It was let through.
  std::uint64_t done;      ///< It had used what the others wrote.
};

/// Where a kernel keeps its Stamps. The default one keeps none, and slows nothing down.
struct Trace {
  Stamps* stamps = nullptr;  ///< Device memory for `rounds` of them a block, block by block.
  unsigned rounds = 0;       ///< How many of the first rounds are traced.
};

/// Whether an experiment's kernel calls the student's code, or goes on without.
enum class Sync {
  with,     ///< It does.
  without,  ///< It does not, and so has a race.
};

#ifdef __CUDACC__
inline constexpr std::uint64_t dawdle_ns = 10'000;  ///< Blocks dawdle for multiples of this.

/// Unlike clock64(), this is the same clock on every multiprocessor.
__device__ inline std::uint64_t device_time() {
  std::uint64_t nanoseconds;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
  return nanoseconds;
}

/// Lets `nanoseconds` pass, and has one thread note when that began and ended.
__device__ inline void dawdle(std::uint64_t nanoseconds, std::uint64_t& begin, std::uint64_t& end) {
  const std::uint64_t start = device_time();
  while (device_time() - start < nanoseconds) {
  }
  if (threadIdx.x != 0) return;
  begin = start;
  end = device_time();
}

/// Stands for a block's own work in `round`. In the first, block 0 is the slowest.
__device__ inline void trace_work(Trace trace, unsigned round = 0) {
  if (round >= trace.rounds) return;
  Stamps& stamps = trace.stamps[blockIdx.x * trace.rounds + round];
  dawdle(dawdle_ns * (5 - (blockIdx.x + round) % 4), stamps.started, stamps.arrived);
}

/// Stands for the work that needed the other blocks.
__device__ inline void trace_use(Trace trace, unsigned round = 0) {
  if (round >= trace.rounds) return;
  Stamps& stamps = trace.stamps[blockIdx.x * trace.rounds + round];
  dawdle(2 * dawdle_ns, stamps.released, stamps.done);
}
#endif

}  // namespace block_sync
