// Cooperative groups, and the atomics of libcu++.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/semaphore>

#include "support/buffers.hpp"
#include "support/cases.hpp"
#include "support/small_atomics.hpp"

namespace cg = cooperative_groups;

// Tiles of 16 reduce and scan, and tiles of 64, which span two warps, reduce.
__global__ void use_tiles(int* out) {
  __shared__ cg::block_tile_memory<128> scratch;
  const cg::thread_block block = cg::this_thread_block(scratch);
  const auto small = cg::tiled_partition<16>(block);
  const auto large = cg::tiled_partition<64>(block);
  out[threadIdx.x] = cg::reduce(small, 1, cg::plus<int>()) + cg::exclusive_scan(small, 1) +
                     cg::reduce(large, 100, cg::plus<int>());
}

RIGHT(tiles) {
  Ints out(128);
  use_tiles<<<1, 128>>>(out.data());
  return holds(out, [](int i) { return 6416 + i % 16; });
}

// One function sums over any group through shared memory: a block, or a tile chosen at run time.
__device__ int sum_over(cg::thread_group group, int* cells, int value) {
  const int rank = group.thread_rank();
  for (int half = group.size() / 2; half > 0; half /= 2) {
    cells[rank] = value;
    group.sync();  // The cells are full.
    if (rank < half) value += cells[rank + half];
    group.sync();  // The cells have been read.
  }
  return value;
}

__global__ void sum_groups(int* total) {
  __shared__ int cells[64];
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_group tile = cg::tiled_partition(block, 8);
  const int of_block = sum_over(block, cells, 1);
  const int of_tile = sum_over(tile, cells + threadIdx.x / 8 * 8, 1);
  if (block.thread_rank() == 0) atomicAdd(total, of_block);
  if (tile.thread_rank() == 0) atomicAdd(total, of_tile);
}

RIGHT(generic_groups) {
  Ints total = zeros(1);
  sum_groups<<<2, 64>>>(total.data());
  return element(total) == 256;
}

// The lanes that took a branch form a group, and share one atomic.
__global__ void keep_multiples_of_three(int* length, int* kept) {
  if (global_index() % 3 != 0) return;
  const cg::coalesced_group active = cg::coalesced_threads();
  const int wanted = cg::reduce(active, 1, cg::plus<int>());
  int first = 0;
  if (active.thread_rank() == 0) first = atomicAdd(length, wanted);
  kept[active.shfl(first, 0) + active.thread_rank()] += 1;
}

RIGHT(coalesced_groups) {
  Ints length = zeros(1), kept = zeros(50);
  keep_multiples_of_three<<<3, 50>>>(length.data(), kept.data());
  return all_are(kept, 1);
}

// A warp is split by a label, and each part scans.
__global__ void rank_by_label(int* out) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  out[threadIdx.x] = cg::inclusive_scan(cg::labeled_partition(warp, threadIdx.x % 3), 1);
}

RIGHT(labeled_partitions) {
  Ints out(32);
  rank_by_label<<<1, 32>>>(out.data());
  return holds(out, [](int i) { return i / 3 + 1; });
}

// A block's `sync` may be reached at different places.
__global__ void meet_from_both_sides(int* out) {
  __shared__ int tile[32];
  const cg::thread_block block = cg::this_thread_block();
  if (threadIdx.x < 32) {
    tile[threadIdx.x] = threadIdx.x;
    block.sync();  // The tile is full.
  } else {
    block.sync();  // The same barrier.
    out[threadIdx.x - 32] = tile[threadIdx.x - 32];
  }
}

RIGHT(block_sync_on_each_side) {
  Ints out(32);
  meet_from_both_sides<<<1, 64>>>(out.data());
  return holds(out, [](int i) { return i; });
}

// A block copies a tile together, and waits for it.
__global__ void reverse_by_copy(int* values) {
  __shared__ int tile[64];
  const cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, tile, values, sizeof tile);
  cg::wait(block);
  values[threadIdx.x] = tile[63 - threadIdx.x];
}

RIGHT(copy_by_a_block) {
  Ints values = counting(64);
  reverse_by_copy<<<1, 64>>>(values.data());
  return holds(values, [](int i) { return 63 - i; });
}

// As many blocks as fit take turns with two arrays, with a grid barrier between steps.
__global__ void rotate(int* from, int* to, int count) {
  const cg::grid_group grid = cg::this_grid();
  for (int step = 0; step < 6; ++step) {
    for (int i = grid.thread_rank(); i < count; i += grid.size()) to[i] = from[(i + 100) % count];
    grid.sync();  // The step is complete.
    cuda::std::swap(from, to);
  }
}

RIGHT(grid_barrier) {
  int count = 5000, each = 0, multiprocessors = 0;
  Ints first = counting(count), second(count);
  CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, rotate, 128, 0));
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  int *from = first.data(), *to = second.data();
  void* arguments[] = {&from, &to, &count};
  CUDA_CHECK(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(rotate), each * multiprocessors,
                                         128, arguments));
  return holds(first, [&](int i) { return (i + 600) % count; });
}

using Atomic = cuda::atomic_ref<int, cuda::thread_scope_device>;

// Each block's increment releases its part, and the last one's acquires them all.
__global__ void sum_in_last_block(int* parts, int* finished, int* total) {
  parts[blockIdx.x] = blockIdx.x;
  if (Atomic(*finished).fetch_add(1, cuda::memory_order_acq_rel) != gridDim.x - 1) return;
  for (int block = 0; block < gridDim.x; ++block) *total += parts[block];
}

RIGHT(release_sequence) {
  Ints parts(100), finished = zeros(1), total = zeros(1);
  sum_in_last_block<<<100, 1>>>(parts.data(), finished.data(), total.data());
  return element(total) == sum_below(100);
}

// A message passes through a block that never touches it: by fences, then by default order.
__global__ void relay(int* message, int* flags, int* out) {
  Atomic first(flags[0]), second(flags[1]);
  if (blockIdx.x == 0) {
    *message = 42;
    cuda::atomic_thread_fence(cuda::memory_order_release, cuda::thread_scope_device);
    first.store(1, cuda::memory_order_relaxed);
  } else if (blockIdx.x == 1) {
    while (first.load(cuda::memory_order_relaxed) == 0) continue;
    cuda::atomic_thread_fence(cuda::memory_order_acquire, cuda::thread_scope_device);
    second.store(1);
#if CUDART_VERSION >= 12090  // The atomic_ref of CUDA 12.0 cannot wait or notify.
    second.notify_all();
#endif
  } else {
#if CUDART_VERSION >= 12090
    second.wait(0);
#else
    while (second.load() == 0) continue;
#endif
    *out = *message;
  }
}

RIGHT(relayed_message) {
  Ints message(1), flags = zeros(2), out(1);
  relay<<<3, 1>>>(message.data(), flags.data(), out.data());
  return element(out) == 42;
}

// Atomics that the library builds from loops: a float's maximum, and bytes within a word.
__global__ void use_odd_types(float* largest, AtomicByte* counts) {
  cuda::atomic_ref<float, cuda::thread_scope_device>(*largest).fetch_max(global_index());
  cuda::atomic_ref<AtomicByte, cuda::thread_scope_device>(counts[threadIdx.x % 4]).fetch_add(1);
}

RIGHT(atomics_of_odd_types) {
  DeviceBuffer<float> largest(1);
  DeviceBuffer<AtomicByte> counts(4);
  CUDA_CHECK(cudaMemset(largest.data(), 0, largest.bytes()));
  CUDA_CHECK(cudaMemset(counts.data(), 0, counts.bytes()));
  use_odd_types<<<2, 32>>>(largest.data(), counts.data());
  return holds(largest, [](int) { return 63; }) && holds(counts, [](int) { return 16; });
}

// The library's semaphore serves as a lock.
__device__ cuda::binary_semaphore<cuda::thread_scope_device> turn(1);

__global__ void count_in_turn(int* count) {
  turn.acquire();
  *count += 1;
  turn.release();
}

RIGHT(semaphore_as_lock) {
  Ints count = zeros(1);
  count_in_turn<<<4, 3>>>(count.data());
  return element(count) == 12;
}

// The library's barrier lets a thread arrive now and wait later.
__global__ void reverse_with_split_barrier(int* values) {
  using Barrier = cuda::barrier<cuda::thread_scope_block>;
  __shared__ alignas(Barrier) char storage[sizeof(Barrier)];
  __shared__ int tile[64];
  auto* const barrier = reinterpret_cast<Barrier*>(storage);
  if (threadIdx.x == 0) init(barrier, blockDim.x);
  __syncthreads();  // The barrier is set up.
  tile[threadIdx.x] = values[threadIdx.x];
  barrier->wait(barrier->arrive());
  values[threadIdx.x] = tile[63 - threadIdx.x];
}

RIGHT(split_barrier) {
  Ints values = counting(64);
  reverse_with_split_barrier<<<1, 64>>>(values.data());
  return holds(values, [](int i) { return 63 - i; });
}
