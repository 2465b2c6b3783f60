// Mistakes made with cooperative groups and cuda::atomic_ref.
#include <cooperative_groups.h>

#include <cuda/atomic>

#include "support/buffers.hpp"
#include "support/cases.hpp"

namespace cg = cooperative_groups;

template <cuda::thread_scope scope>
using Atomic = cuda::atomic_ref<int, scope>;

namespace {

template <cuda::thread_scope scope, cuda::memory_order store_order, cuda::memory_order load_order>
__global__ void hand_over(int* message, int* ready, int* out) {
  Atomic<scope> flag(*ready);
  if (blockIdx.x == 0) {
    *message = 42;               // FAULT
    flag.store(1, store_order);  // FAULT
  } else {
    while (flag.load(load_order) == 0) continue;  // FAULT
    *out = *message;                              // FAULT
  }
}

template <cuda::thread_scope scope, cuda::memory_order store_order, cuda::memory_order load_order>
bool arrives() {
  Ints message = zeros(1), ready = zeros(1), out = zeros(1);
  hand_over<scope, store_order, load_order><<<2, 1>>>(message.data(), ready.data(), out.data());
  return element(out) == 42;
}

constexpr cuda::thread_scope device = cuda::thread_scope_device;
constexpr cuda::memory_order relaxed = cuda::memory_order_relaxed;
constexpr cuda::memory_order release = cuda::memory_order_release;
constexpr cuda::memory_order acquire = cuda::memory_order_acquire;

}  // namespace

// A relaxed store publishes nothing but itself.
MISTAKE(relaxed_store, "global-race") {
  return arrives<device, (fixed ? release : relaxed), acquire>();
}

// A relaxed load sees the flag, but is not promised the message.
WARNING(relaxed_load, "global-race") {
  return arrives<device, release, (fixed ? acquire : relaxed)>();
}

// Release and acquire have the scope of a block, and join two blocks.
MISTAKE(scope_too_narrow, "global-race") {
  return arrives<(fixed ? device : cuda::thread_scope_block), release, acquire>();
}

// The message is written after the flag that announces it.
template <bool fixed>
__global__ void announce(int* message, int* ready, int* out) {
  Atomic<device> flag(*ready);
  if (blockIdx.x == 0) {
    if (!fixed) flag.store(1, release);
    *message = 42;  // FAULT
    if (fixed) flag.store(1, release);
  } else {
    while (flag.load(acquire) == 0) continue;
    *out = *message;  // FAULT
  }
}

MISTAKE(written_after_release, "global-race") {
  Ints message = zeros(1), ready = zeros(1), out = zeros(1);
  announce<fixed><<<2, 1>>>(message.data(), ready.data(), out.data());
  return element(out) == 42;
}

// One grid barrier a step is too few when the step reads and writes the same array.
template <bool fixed>
__global__ void rotate(int* values, int steps) {
  const cg::grid_group grid = cg::this_grid();
  for (int step = 0; step < steps; ++step) {
    const int next = values[(grid.thread_rank() + 1) % grid.size()];  // FAULT
    grid.sync();
    values[grid.thread_rank()] = next;  // FAULT
    if (fixed) grid.sync();
  }
}

MISTAKE(one_grid_sync_a_step, "global-race") {
  Ints values = counting(128);
  int* pointer = values.data();
  int steps = 3;
  void* arguments[] = {&pointer, &steps};
  CUDA_CHECK(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(rotate<fixed>), 2, 64, arguments));
  return holds(values, [](int i) { return (i + 3) % 128; });
}

// One block returns before the grid's barrier.
template <bool fixed>
__global__ void fill_some(int* values, int count) {
  if (!fixed && global_index() >= count) return;
  cg::this_grid().sync();  // FAULT
  if (global_index() < count) values[global_index()] = 1;
}

MISTAKE(return_before_grid_sync, "deadlock") {
  Ints values(64);
  int* pointer = values.data();
  int count = 64;
  void* arguments[] = {&pointer, &count};
  CUDA_CHECK(
      cudaLaunchCooperativeKernel(reinterpret_cast<void*>(fill_some<fixed>), 3, 32, arguments));
  return all_are(values, 1);
}

// A kernel with a grid barrier is launched in the ordinary way.
__global__ void meet_and_fill(int* values) {
  cg::this_grid().sync();  // FAULT
  values[global_index()] = 1;
}

MISTAKE(grid_sync_in_plain_launch, "trap|bad-launch") {
  Ints values(64);
  int* pointer = values.data();
  void* arguments[] = {&pointer};
  void* const kernel = reinterpret_cast<void*>(meet_and_fill);
  if (fixed) CUDA_CHECK(cudaLaunchCooperativeKernel(kernel, 2, 32, arguments));
  if (!fixed) meet_and_fill<<<2, 32>>>(pointer);  // FAULT
  return all_are(values, 1);
}

// A tile synchronises, and then reads the cells of another tile.
template <bool fixed>
__global__ void read_next_tile(int* out) {
  __shared__ int cells[32];
  const cg::thread_block block = cg::this_thread_block();
  cells[threadIdx.x] = threadIdx.x;  // FAULT
  fixed ? block.sync() : cg::tiled_partition<8>(block).sync();
  out[threadIdx.x] = cells[(threadIdx.x + 8) % 32];  // FAULT
}

MISTAKE(tile_sync_between_tiles, "shared-race") {
  Ints out(32);
  read_next_tile<fixed><<<1, 32>>>(out.data());
  return holds(out, [](int i) { return (i + 8) % 32; });
}
