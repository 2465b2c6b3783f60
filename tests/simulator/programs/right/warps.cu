// Right uses of shuffles, votes and __syncwarp.
#include "support/buffers.hpp"
#include "support/cases.hpp"

// One lane adds for all that are active, and hands each its slot.
__device__ int take_slot(int* length) {
  const unsigned active = __activemask();
  const int lane = threadIdx.x % 32;
  const int leader = __ffs(active) - 1;
  int first = 0;
  if (lane == leader) first = atomicAdd(length, __popc(active));
  return __shfl_sync(active, first, leader) + __popc(active & ((1U << lane) - 1));
}

__global__ void keep_multiples_of_three(int* length, int* kept) {
  if (global_index() % 3 == 0) kept[take_slot(length)] += 1;
}

RIGHT(aggregated_atomics) {
  Ints length = zeros(1), kept = zeros(50);
  keep_multiples_of_three<<<3, 50>>>(length.data(), kept.data());
  return element(length) == 50 && all_are(kept, 1);
}

// Lanes with the same key form groups, each with a mask of its own at the same instruction.
__global__ void count_keys(int* counts, int* leaders) {
  const int key = threadIdx.x % 4;
  const unsigned peers = __match_any_sync(all_lanes, key);
  const int leader = __ffs(peers) - 1;
  if (threadIdx.x == leader) counts[key] = __popc(peers);
  leaders[threadIdx.x] = __shfl_sync(peers, threadIdx.x, leader);
}

RIGHT(groups_by_key) {
  Ints counts(4), leaders(32);
  count_keys<<<1, 32>>>(counts.data(), leaders.data());
  return all_are(counts, 8) && holds(leaders, [](int i) { return i % 4; });
}

// A partial warp reads lanes outside its mask, and drops what it gets.
__global__ void sum_some(int count, int* total) {
  const unsigned mask = __ballot_sync(all_lanes, threadIdx.x < count);
  if (threadIdx.x >= count) return;
  int value = threadIdx.x;
  for (int gap = 16; gap > 0; gap /= 2) {
    const int other = __shfl_down_sync(mask, value, gap);
    if (threadIdx.x + gap < count) value += other;
  }
  if (threadIdx.x == 0) *total = value;
}

RIGHT(dropped_shuffle_results) {
  Ints total(1);
  sum_some<<<1, 32>>>(21, total.data());
  return element(total) == sum_below(21);
}

// Upper lanes add in what they read from absent lanes, but lane 0's sum never depends on it.
__global__ void sum_eight(int* total) {
  int value = threadIdx.x;
  for (int gap = 4; gap > 0; gap /= 2) value += __shfl_down_sync(0xff, value, gap);
  if (threadIdx.x == 0) *total = value;
}

RIGHT(garbage_in_unused_lanes) {
  Ints total(1);
  sum_eight<<<1, 8>>>(total.data());
  return element(total) == sum_below(8);
}

// The full mask may name lanes that have returned, or that the block never had.
__global__ void count_voters(int count, int* out) {
  if (threadIdx.x >= count) return;
  __syncwarp();
  const int voters = __popc(__ballot_sync(all_lanes, 1));
  out[threadIdx.x] = __shfl_sync(all_lanes, voters, 0);
}

RIGHT(full_mask_with_absent_lanes) {
  Ints out(40);
  count_voters<<<1, 50>>>(40, out.data());
  return holds(out, [](int i) { return i < 32 ? 32 : 8; });
}

// Since Volta, the two sides of a branch may meet at different shuffles with the same mask.
__global__ void swap_from_both_sides(int* low, int* high) {
  if (threadIdx.x < 16) {
    low[threadIdx.x] = __shfl_xor_sync(all_lanes, threadIdx.x, 16);
  } else {
    atomicAdd(&high[threadIdx.x - 16], __shfl_xor_sync(all_lanes, 2 * threadIdx.x, 16));
  }
}

RIGHT(shuffles_on_both_sides) {
  Ints low(16), high = zeros(16);
  swap_from_both_sides<<<1, 32>>>(low.data(), high.data());
  return holds(low, [](int i) { return 2 * (i + 16); }) && holds(high, [](int i) { return i; });
}

// The loop's mask shrinks as lanes run out of data.
__global__ void count_in_rounds(int count, int* total) {
  unsigned mask = __ballot_sync(all_lanes, threadIdx.x < count);
  for (int i = threadIdx.x; i < count; i += 32) {
    const int odd = __popc(__ballot_sync(mask, i % 2));
    if (threadIdx.x == 0) *total += odd;
    mask = __ballot_sync(mask, i + 32 < count);
  }
}

RIGHT(shrinking_mask) {
  Ints total = zeros(1);
  count_in_rounds<<<1, 32>>>(76, total.data());
  return element(total) == 38;
}

// Order passes along a chain: lane 0 meets lane 1, which then meets lane 2.
__global__ void relay(int* out) {
  __shared__ int message;
  if (threadIdx.x == 0) message = 42;
  if (threadIdx.x <= 1) __syncwarp(0b011);
  if (threadIdx.x >= 1) __syncwarp(0b110);
  if (threadIdx.x == 2) *out = message;
}

RIGHT(chain_of_warp_syncs) {
  Ints out(1);
  relay<<<1, 3>>>(out.data());
  return element(out) == 42;
}

// Each warp of a 16 x 4 block has a row of its own in shared memory, so __syncwarp is enough.
__global__ void reverse_in_warps(int rounds, int* out) {
  __shared__ int rows[2][32];
  const int flat = threadIdx.y * 16 + threadIdx.x;
  int value = flat;
  for (int round = 0; round < rounds; ++round) {
    rows[flat / 32][flat % 32] = value;
    __syncwarp();  // The row is full.
    value = rows[flat / 32][31 - flat % 32];
    __syncwarp();  // The row has been read.
  }
  out[flat] = value;
}

RIGHT(rows_owned_by_warps) {
  Ints out(64);
  reverse_in_warps<<<1, dim3(16, 4)>>>(3, out.data());
  return holds(out, [](int i) { return i ^ 31; });
}

// Scans in groups of eight lanes, of a type that needs two shuffles.
__global__ void scan_eights(double* out) {
  double value = 0.5;
  for (int gap = 1; gap < 8; gap *= 2) {
    const double left = __shfl_up_sync(all_lanes, value, gap, 8);
    if (threadIdx.x % 8 >= gap) value += left;
  }
  out[threadIdx.x] = value;
}

RIGHT(segmented_scan) {
  DeviceBuffer<double> out(64);
  scan_eights<<<1, 64>>>(out.data());
  return holds(out, [](int i) { return 0.5 * (i % 8 + 1); });
}

// The lanes that return early store too, and the optimiser makes one store of the two.
__global__ void broadcast_or_zero(int* out, int count) {
  const int lane = threadIdx.x;
  if (lane >= count) {
    out[lane] = 0;
    return;
  }
  const int first = __shfl_sync(all_lanes, lane + 3, 0);
  out[lane] = first;
}

RIGHT(early_return_that_stores) {
  Ints out(32);
  broadcast_or_zero<<<1, 32>>>(out.data(), 20);
  return holds(out, [](int lane) { return lane < 20 ? 3 : 0; });
}
