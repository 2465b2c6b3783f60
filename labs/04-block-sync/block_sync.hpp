/// @file
/// Lab 04, block synchronisation: the contract of every task.
#pragma once

#include <course/not_started.hpp>

#include <cstddef>
#include <cstdint>

/// Lab 04: making blocks wait for one another, and not having to.
///
/// Grids and blocks are one-dimensional throughout. Where a contract says that a block *sees* what
/// another wrote, it means with ordinary loads and stores: that takes a fence or a release on the
/// writer's side, and a fence or an acquire on the reader's. A wait never gives up, however
/// slow another block is. Every host function puts its work in
/// the default stream, need not wait for it, and throws course::CudaError if a launch or a copy
/// fails.
namespace block_sync {

/// The two counters of task 1, in device memory. Both are 0 when the kernel starts.
struct Turns {
  unsigned tickets;   ///< For counting the turns that have been given out.
  unsigned finished;  ///< For counting those that have ended.
};

/// Task 1, in turns.cuh: gives the calling block a turn, and waits until it has come.
///
/// Each block has one thread, which calls this once and then end_turn(). There may be more blocks
/// than the device can hold at once, and they may start in any order.
///
/// @return The turn's number b. Each of 0 to `gridDim.x - 1` goes to one block. Turns 0 to b - 1
///   have ended, and the caller sees what their blocks wrote.
__device__ inline unsigned wait_for_turn(Turns* turns);

/// Task 1, in turns.cuh: ends the calling block's turn, so that the next can begin.
__device__ inline void end_turn(Turns* turns);

/// Task 2, in flags.cuh: returns once every block of the grid has called it. The caller then sees
/// what each of them wrote before its call.
///
/// Each block has one thread, which calls this once. All the blocks are resident.
///
/// @param flags One flag for each block, all 0 when the kernel starts. A block raises its own, to
///   any value but 0, and writes no other.
__device__ inline void flag_barrier(unsigned* flags);

/// The most blocks that task 3's barrier has to serve.
inline constexpr unsigned max_barrier_blocks = 8192;

/// Device memory for task 3's barrier. Use any of it, in any way. It is all 0 before the first
/// launch, and after that only grid_barrier() touches it.
struct BarrierState {
  unsigned arrivals;                   ///< For counting blocks.
  unsigned round;                      ///< For counting rounds.
  unsigned flags[max_barrier_blocks];  ///< For a word a block.
};

/// Task 3, in barrier.cuh: `__syncthreads()` for a whole grid. It returns once every thread of
/// every block has called it, and the caller then sees what each of them wrote before its call.
///
/// A block has from 1 to 1024 threads, and all the blocks are resident. They may call it any number
/// of times, and so may later launches of the same shape, up to 2^31 calls by blocks in all.
/// Cooperative groups' `grid.sync()` would do the task for you, so using it fails the task.
__device__ inline void grid_barrier(BarrierState* state);

/// Returns what `values[i]` becomes in one round of *mixing*, the job of tasks 4 and 5. It depends
/// on a value from the far end, so a round cannot begin anywhere until the last has ended
/// everywhere. The arithmetic wraps round, and never loses a bit: one stale value spoils the
/// result.
__host__ __device__ inline std::uint32_t mixed(const std::uint32_t* values, int count, int i) {
  return 3 * values[count - 1 - i] + 2 * values[i + 1 < count ? i + 1 : 0] + i;
}

/// Task 4, in launches.cu: mixes an array `rounds` times, with one launch a round.
///
/// Each round reads one of the two buffers and writes mixed() of every element to the other.
///
/// @param values Device memory that holds `count` values.
/// @param spare Device memory for as many again, which holds nothing yet.
/// @param count From 1 to 2^30.
/// @param rounds 0 or more.
/// @return Whichever of the two buffers holds the result.
std::uint32_t* mix_by_launches(std::uint32_t* values, std::uint32_t* spare, int count, int rounds);

/// Task 5, in cooperative.cu: does what mix_by_launches() does, in one cooperative launch.
///
/// The grid fits the device. For a large `count` it has at least half the threads that the device
/// can hold. The tests change the device between calls, so ask about it every time.
std::uint32_t* mix_cooperatively(std::uint32_t* values, std::uint32_t* spare, int count,
                                 int rounds);

/// The most blocks that task 6's workspace has room for.
inline constexpr unsigned max_parts = 1024;

/// Device memory for task 6. It is all 0 before the first call, and after that only
/// sum_in_one_launch() touches it.
struct SumWorkspace {
  float parts[max_parts];  ///< For each block's share of the sum.
  unsigned finished;       ///< For counting the blocks that are done.
};

/// Task 6, in last_block.cu: adds up `count` floats in one launch.
///
/// Many blocks each add up a share, and whichever finishes last adds up those parts. No block ever
/// waits for another. The same input gives the very same bits, in whatever order the blocks run.
///
/// @param values Device memory that holds `count` floats, which are left as they are.
/// @param count 0 or more; it may be too large for an `int`.
/// @param workspace As the last call left it.
/// @param sum Device memory for the result, which holds nothing yet.
void sum_in_one_launch(const float* values, std::size_t count, SumWorkspace* workspace, float* sum);

/// Any function with the contract of mix_by_launches().
using Mixer = std::uint32_t* (*)(std::uint32_t* values, std::uint32_t* spare, int count,
                                 int rounds);

}  // namespace block_sync
