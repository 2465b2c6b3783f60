// Mistakes with cp.async, cuda::pipeline and cuda::barrier. Each kernel sums tiles of 64 values.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_pipeline.h>

#include <cuda/barrier>
#include <cuda/pipeline>

#include "support/buffers.hpp"
#include "support/cases.hpp"

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace cg = cooperative_groups;

namespace {

constexpr int tile_size = 64, tiles = 5;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

__device__ void begin_copy(int* stage, const int* values, int tile) {
  const int* const source = values + tile * tile_size + threadIdx.x;
  if (tile < tiles) __pipeline_memcpy_async(stage + threadIdx.x, source, sizeof(int));  // FAULT
  __pipeline_commit();
}

__device__ int sum_of(const int* stage) {
  int sum = 0;
  for (int i = 0; i < tile_size; ++i) sum += stage[i];  // FAULT
  return sum;
}

bool sums_all_tiles(void (*kernel)(const int*, int*), int threads = tile_size) {
  Ints values = counting(tiles * tile_size), sums(threads);
  kernel<<<1, threads>>>(values.data(), sums.data());
  return all_are(sums, sum_below(tiles * tile_size));
}

enum Slip { none, no_wait, waits_too_little, barrier_first, stage_in_use };

template <Slip slip>
__global__ void sum_with_groups(const int* values, int* sums) {
  __shared__ int stages[2][tile_size];
  int sum = 0;
  begin_copy(stages[0], values, 0);
  for (int tile = 0; tile < tiles; ++tile) {
    begin_copy(stages[(tile + 1) % 2], values, tile + 1);
    if (slip == barrier_first) __syncthreads();
    if (slip != no_wait) __pipeline_wait_prior(slip == waits_too_little ? 2 : 1);
    if (slip != barrier_first) __syncthreads();
    sum += sum_of(stages[tile % 2]);
    if (slip != stage_in_use) __syncthreads();
  }
  sums[threadIdx.x] = sum;
}

}  // namespace

// __syncthreads() does not wait for copies.
MISTAKE(stage_read_with_no_wait, "shared-race") {
  return sums_all_tiles(sum_with_groups < fixed ? none : no_wait >);
}

MISTAKE(wait_leaves_too_many_groups, "shared-race") {
  return sums_all_tiles(sum_with_groups < fixed ? none : waits_too_little >);
}

// A thread waits only for its own copies.
MISTAKE(barrier_before_the_wait, "shared-race") {
  return sums_all_tiles(sum_with_groups < fixed ? none : barrier_first >);
}

MISTAKE(copy_into_stage_in_use, "shared-race") {
  return sums_all_tiles(sum_with_groups < fixed ? none : stage_in_use >);
}

// A wait covers only copies that were committed, even for the thread that began them.
template <bool fixed>
__global__ void copy_own(const int* values, int* copies) {
  __shared__ int stage[32];
  __pipeline_memcpy_async(stage + threadIdx.x, values + threadIdx.x, sizeof(int));
  if (fixed) __pipeline_commit();
  __pipeline_wait_prior(0);
  copies[threadIdx.x] = stage[threadIdx.x];  // FAULT
}

MISTAKE(wait_without_commit, "shared-race") {
  Ints values = counting(32), copies(32);
  copy_own<fixed><<<1, 32>>>(values.data(), copies.data());
  return holds(copies, [](int i) { return i; });
}

// The copy passes on that nobody has written its source.
__global__ void add_one(const int* values, int* results) {
  __shared__ int stage[32];
  __pipeline_memcpy_async(stage + threadIdx.x, values + threadIdx.x, sizeof(int));  // FAULT
  __pipeline_commit();
  __pipeline_wait_prior(0);
  results[threadIdx.x] = stage[threadIdx.x] + 1;
}

MISTAKE(copy_of_unwritten_source, "uninitialized") {
  Ints values = fixed ? zeros(32) : Ints(32), results(32);
  add_one<<<1, 32>>>(values.data(), results.data());
  return all_are(results, 1);
}

// The source is cleared while the copy may still read it.
template <bool fixed>
__global__ void take_out(int* values, int* taken) {
  __shared__ int stage[32];
  __pipeline_memcpy_async(stage + threadIdx.x, values + threadIdx.x, sizeof(int));
  __pipeline_commit();
  if (fixed) __pipeline_wait_prior(0);
  values[threadIdx.x] = 0;  // FAULT
  __pipeline_wait_prior(0);
  taken[threadIdx.x] = stage[threadIdx.x];
}

MISTAKE(source_changed_before_the_wait, "global-race") {
  Ints values = counting(32), taken(32);
  take_out<fixed><<<1, 32>>>(values.data(), taken.data());
  return holds(taken, [](int i) { return i; });
}

template <bool waits, bool releases>
__global__ void sum_with_pipeline(const int* values, int* sums) {
  __shared__ alignas(16) int stages[2][tile_size];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  const cg::thread_block block = cg::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  const cuda::aligned_size_t<16> bytes(sizeof stages[0]);
  int sum = 0;
  for (int tile = 0, fetched = 0; tile < tiles; ++tile) {
    for (; fetched < tiles && fetched < tile + 2; ++fetched) {
      pipeline.producer_acquire();  // FAULT
      cuda::memcpy_async(block, stages[fetched % 2], values + fetched * tile_size, bytes, pipeline);
      pipeline.producer_commit();
    }
    if (waits) pipeline.consumer_wait();
    sum += sum_of(stages[tile % 2]);
    if (releases) pipeline.consumer_release();
  }
  sums[threadIdx.x] = sum;
}

MISTAKE(pipeline_never_released, "deadlock") {
  return sums_all_tiles(sum_with_pipeline<true, fixed>, 96);
}

// With one warp, all arrivals have come before the read. Nobody has seen that, though.
MISTAKE(pipeline_read_with_no_wait, "shared-race") {
  return sums_all_tiles(sum_with_pipeline<fixed, true>, 32);
}

template <bool waits_again>
__global__ void sum_with_barrier(const int* values, int* sums) {
  __shared__ int stage[tile_size];
  __shared__ Barrier barrier;
  if (threadIdx.x == 0) init(&barrier, blockDim.x);
  __syncthreads();
  int sum = 0;
  for (int tile = 0; tile < tiles; ++tile) {
    stage[threadIdx.x] = values[tile * tile_size + threadIdx.x];  // FAULT
    barrier.arrive_and_wait();                                    // FAULT
    sum += sum_of(stage);
    if (waits_again) barrier.arrive_and_wait();
  }
  sums[threadIdx.x] = sum;
}

// A fast warp's arrival in the next phase must not seem to order its write before a slow one's
// read.
MISTAKE(one_phase_per_tile, "shared-race") { return sums_all_tiles(sum_with_barrier<fixed>); }

__global__ void meet(int* counts, int expected) {
  __shared__ Barrier barrier;
  if (threadIdx.x == 0) init(&barrier, expected);
  __syncthreads();
  barrier.arrive_and_wait();  // FAULT
  counts[threadIdx.x] = 1;
}

MISTAKE(barrier_expects_too_many, "deadlock") {
  Ints counts(64);
  meet<<<1, 64>>>(counts.data(), fixed ? 64 : 65);
  return all_are(counts, 1);
}

// The other warp may arrive before the barrier has its count.
template <bool fixed>
__global__ void meet_at_once(int* counts) {
  __shared__ Barrier barrier;
  if (threadIdx.x == 0) init(&barrier, 64);  // FAULT
  if (fixed) __syncthreads();
  barrier.arrive_and_wait();  // FAULT
  counts[threadIdx.x] = 1;
}

MISTAKE(barrier_used_before_init, "shared-race|trap") {
  Ints counts(64);
  meet_at_once<fixed><<<1, 64>>>(counts.data());
  return all_are(counts, 1);
}

// One warp copies and the other sums, with a barrier for each direction and no __syncthreads().
__global__ void sum_with_producer(const int* values, int* sums) {
  __shared__ alignas(16) int stage[tile_size];
  __shared__ Barrier filled, emptied;
  if (threadIdx.x < 2) init(threadIdx.x == 0 ? &filled : &emptied, blockDim.x);
  __syncthreads();
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  int sum = 0;
  for (int tile = 0; tile < tiles; ++tile) {
    if (threadIdx.x >= 32) {
      cuda::memcpy_async(warp, stage, values + tile * tile_size, sizeof stage, filled);
      (void)filled.arrive();
    } else {
      filled.arrive_and_wait();
      sum += sum_of(stage);
    }
    emptied.arrive_and_wait();
  }
  if (threadIdx.x < 32) sums[threadIdx.x] = sums[threadIdx.x + 32] = sum;
}

RIGHT(one_warp_copies_for_another) { return sums_all_tiles(sum_with_producer); }

__global__ void sum_with_group_copy(const int* values, int* sums) {
  __shared__ int stage[tile_size];
  const cg::thread_block block = cg::this_thread_block();
  int sum = 0;
  for (int tile = 0; tile < tiles; ++tile) {
    cg::memcpy_async(block, stage, values + tile * tile_size, sizeof stage);
    cg::wait(block);
    sum += sum_of(stage);
    block.sync();
  }
  sums[threadIdx.x] = sum;
}

RIGHT(cooperative_groups_copy_a_tile) { return sums_all_tiles(sum_with_group_copy); }

// The wait gives up, so the simulator must not take it for a deadlock.
__global__ void wait_in_vain(int* results) {
  __shared__ Barrier barrier;
  if (threadIdx.x == 0) init(&barrier, 33);
  __syncthreads();
  results[threadIdx.x] = barrier.try_wait_for(barrier.arrive(), cuda::std::chrono::milliseconds(5));
}

RIGHT(barrier_wait_times_out) {
  Ints results(32);
  wait_in_vain<<<1, 32>>>(results.data());
  return all_are(results, 0);
}
