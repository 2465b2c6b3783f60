// Shuffles and votes whose mask does not match the lanes that call them.
#include "support/buffers.hpp"
#include "support/cases.hpp"

// The mask is given as the number of lanes.
template <bool fixed>
__global__ void broadcast_first(int* out) {
  out[threadIdx.x] = __shfl_sync(fixed ? all_lanes : 32, threadIdx.x + 7, 0);  // FAULT
}

MISTAKE(mask_is_a_count, "warp-mask") {
  Ints out(32);
  broadcast_first<fixed><<<1, 32>>>(out.data());
  return all_are(out, 7);
}

// The arguments of a vote are swapped.
template <bool fixed>
__global__ void find_odd(int* out) {
  const unsigned is_odd = threadIdx.x % 2;
  if (fixed) out[threadIdx.x] = __ballot_sync(all_lanes, is_odd);
  if (!fixed) out[threadIdx.x] = __ballot_sync(is_odd, all_lanes);  // FAULT
}

MISTAKE(vote_arguments_swapped, "warp-mask") {
  Ints out(32);
  find_odd<fixed><<<1, 32>>>(out.data());
  return all_are(out, static_cast<int>(0xaaaaaaaa));
}

// Half a warp shuffles with the full mask, while the other half waits at a barrier.
template <bool fixed>
__global__ void sum_first_half(int* out) {
  __shared__ int total;
  if (threadIdx.x < 16) {
    int value = threadIdx.x;
    for (int gap = 8; gap > 0; gap /= 2) {
      value += __shfl_xor_sync(fixed ? 0xffff : all_lanes, value, gap);  // FAULT
    }
    if (threadIdx.x == 0) total = value;
  }
  __syncthreads();
  out[threadIdx.x] = total;
}

MISTAKE(full_mask_in_branch, "warp-mask") {
  Ints out(32);
  sum_first_half<fixed><<<1, 32>>>(out.data());
  return all_are(out, sum_below(16));
}

// Both halves of a warp use the mask of the first.
template <bool fixed>
__global__ void broadcast_in_halves(int* out) {
  const unsigned mask = fixed ? 0xffffU << (threadIdx.x & 16) : 0xffffU;
  out[threadIdx.x] = __shfl_sync(mask, threadIdx.x, 0, 16);  // FAULT
}

MISTAKE(mask_not_shifted, "warp-mask") {
  Ints out(32);
  broadcast_in_halves<fixed><<<1, 32>>>(out.data());
  return holds(out, [](int i) { return i & 16; });
}

// The mask of the lanes with data is right, but the lanes without data call too.
template <bool fixed>
__global__ void all_positive(int count, int* out) {
  const bool has_data = threadIdx.x < count;
  const unsigned mask = __ballot_sync(all_lanes, has_data);
  if (fixed && !has_data) return;
  const int agreed = __all_sync(mask, count > 0);  // FAULT
  if (has_data) out[threadIdx.x] = agreed;
}

MISTAKE(lanes_outside_mask_call, "warp-mask") {
  Ints out(20);
  all_positive<fixed><<<1, 32>>>(20, out.data());
  return all_are(out, 1);
}

// Each lane names itself and the next, so no two agree on the mask.
template <bool fixed>
__global__ void swap_pairs(int* out) {
  const unsigned mask = 3U << (fixed ? threadIdx.x & ~1U : threadIdx.x);
  out[threadIdx.x] = __shfl_xor_sync(mask, threadIdx.x, 1);  // FAULT
}

MISTAKE(masks_disagree, "warp-mask") {
  Ints out(32);
  swap_pairs<fixed><<<1, 32>>>(out.data());
  return holds(out, [](int i) { return i ^ 1; });
}

// A sum uses what it reads from lanes that have returned.
template <bool fixed>
__global__ void sum_some(const int* values, int count, int* total) {
  if (!fixed && threadIdx.x >= count) return;
  int value = threadIdx.x < count ? values[threadIdx.x] : 0;
  for (int gap = 16; gap > 0; gap /= 2) value += __shfl_down_sync(all_lanes, value, gap);  // FAULT
  if (threadIdx.x == 0) *total = value;
}

MISTAKE(sum_reads_returned_lanes, "warp-mask") {
  Ints values = counting(20), total(1);
  sum_some<fixed><<<1, 32>>>(values.data(), 20, total.data());
  return element(total) == sum_below(20);
}

// The lane that is read from is not in the mask.
template <bool fixed>
__global__ void take_from_leader(int* out) {
  if (threadIdx.x < 16) return;
  out[threadIdx.x - 16] = __shfl_sync(0xffff0000, threadIdx.x, fixed ? 16 : 0);  // FAULT
}

MISTAKE(source_outside_mask, "warp-mask") {
  Ints out(16);
  take_from_leader<fixed><<<1, 32>>>(out.data());
  return all_are(out, 16);
}

// __syncwarp is called by lanes that its mask leaves out.
template <bool fixed>
__global__ void pause(int* out) {
  __syncwarp(fixed ? all_lanes : 0x0fffffff);  // FAULT
  out[threadIdx.x] = 1;
}

MISTAKE(syncwarp_mask_too_short, "warp-mask") {
  Ints out(32);
  pause<fixed><<<1, 32>>>(out.data());
  return all_are(out, 1);
}

// One side of a branch votes and the other shuffles, each expecting the whole warp.
template <bool fixed>
__global__ void vote_or_shuffle(int* out) {
  if (threadIdx.x < 16) {
    out[threadIdx.x] = __any_sync(fixed ? 0xffff : all_lanes, threadIdx.x == 3);  // FAULT
  } else {
    out[threadIdx.x] = __shfl_sync(fixed ? 0xffff0000 : all_lanes, threadIdx.x / 16, 16);  // FAULT
  }
}

MISTAKE(different_operations_meet, "warp-mask") {
  Ints out(32);
  vote_or_shuffle<fixed><<<1, 32>>>(out.data());
  return all_are(out, 1);
}
