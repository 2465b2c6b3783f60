// Races in global memory, within one kernel.
#include "support/buffers.hpp"
#include "support/cases.hpp"

// Every thread adds to one total with `+=`.
template <bool fixed>
__global__ void add_up(const int* values, int* total) {
  if (fixed) atomicAdd(total, values[global_index()]);
  if (!fixed) *total += values[global_index()];  // FAULT
}

MISTAKE(sum_without_atomics, "global-race") {
  Ints values = counting(128), total = zeros(1);
  add_up<fixed><<<2, 64>>>(values.data(), total.data());
  return element(total) == sum_below(128);
}

// The same between blocks that never run at the same time, so that the total comes out right.
template <bool fixed>
__global__ void count_first_and_last(int* count) {
  if (threadIdx.x != 0 || (blockIdx.x != 0 && blockIdx.x != gridDim.x - 1)) return;
  if (fixed) atomicAdd(count, 1);
  if (!fixed) ++*count;  // FAULT
}

MISTAKE(blocks_far_apart, "global-race") {
  Ints count = zeros(1);
  count_first_and_last<fixed><<<500, 32>>>(count.data());
  return element(count) == 2;
}

// The index leaves out the block, so all blocks write the same elements.
template <bool fixed>
__global__ void number_threads(int* out) {
  out[fixed ? global_index() : threadIdx.x] = global_index();  // FAULT
}

MISTAKE(index_without_block, "global-race") {
  Ints out = zeros(128);
  number_threads<fixed><<<4, 32>>>(out.data());
  return holds(out, [](int i) { return i; });
}

// __syncthreads is taken for a barrier of the whole grid.
__global__ void write_then_mirror(int* cells, int* out, bool writes, bool reads) {
  if (writes) cells[global_index()] = global_index();  // FAULT
  __syncthreads();
  if (reads) out[global_index()] = cells[127 - global_index()];  // FAULT
}

MISTAKE(block_barrier_for_grid, "global-race") {
  Ints cells = zeros(128), out(128);
  if (fixed) write_then_mirror<<<2, 64>>>(cells.data(), out.data(), true, false);
  write_then_mirror<<<2, 64>>>(cells.data(), out.data(), !fixed, true);
  return holds(out, [](int i) { return 127 - i; });
}

// One thread clears the total in the kernel that adds to it.
template <bool fixed>
__global__ void clear_and_add(int* total) {
  if (!fixed && global_index() == 0) *total = 0;  // FAULT
  __syncthreads();
  atomicAdd(total, 1);  // FAULT
}

MISTAKE(total_cleared_in_kernel, "global-race") {
  Ints total = zeros(1);
  clear_and_add<fixed><<<2, 32>>>(total.data());
  return element(total) == 64;
}

// The slot is read from the counter afterwards, in place of the value that the atomic returned.
template <bool fixed>
__global__ void append(int* length, int* list) {
  const int before = atomicAdd(length, 1);        // FAULT
  const int slot = fixed ? before : *length - 1;  // FAULT
  list[slot] = 1;
}

MISTAKE(counter_read_after_atomic, "global-race") {
  Ints length = zeros(1), list = zeros(64);
  append<fixed><<<1, 64>>>(length.data(), list.data());
  return all_are(list, 1);
}

// A maximum is tested and then stored, as two steps.
template <bool fixed>
__global__ void keep_largest(int* largest) {
  if (fixed) atomicMax(largest, global_index());
  if (!fixed && global_index() > *largest) *largest = global_index();  // FAULT
}

MISTAKE(test_then_store, "global-race") {
  Ints largest = zeros(1);
  keep_largest<fixed><<<8, 1>>>(largest.data());
  return element(largest) == 7;
}

// An atomic of block scope is used by several blocks.
template <bool fixed>
__global__ void count_threads(int* count) {
  fixed ? atomicAdd(count, 1) : atomicAdd_block(count, 1);  // FAULT
}

MISTAKE(block_atomic_between_blocks, "global-race") {
  Ints count = zeros(1);
  count_threads<fixed><<<2, 32>>>(count.data());
  return element(count) == 64;
}

// The fence before the flag covers the block, and the reader is in another.
template <bool fixed>
__global__ void hand_over(int* message, int* ready, int* out) {
  if (blockIdx.x == 0) {
    *message = 42;  // FAULT
    fixed ? __threadfence() : __threadfence_block();
    atomicExch(ready, 1);
  } else {
    while (atomicAdd(ready, 0) == 0) continue;
    __threadfence();
    *out = *message;  // FAULT
  }
}

MISTAKE(block_fence_between_blocks, "global-race") {
  Ints message = zeros(1), ready = zeros(1), out = zeros(1);
  hand_over<fixed><<<2, 1>>>(message.data(), ready.data(), out.data());
  return element(out) == 42;
}

// The writer's fence stands after the flag, where it orders nothing.
template <bool fixed>
__global__ void hand_over_by_volatile(int* message, volatile int* ready, int* out) {
  if (blockIdx.x == 0) {
    *message = 42;  // FAULT
    if (fixed) __threadfence();
    *ready = 1;
    if (!fixed) __threadfence();
  } else {
    while (*ready == 0) continue;
    __threadfence();
    *out = *message;  // FAULT
  }
}

MISTAKE(fence_after_flag, "global-race") {
  Ints message = zeros(1), ready = zeros(1), out = zeros(1);
  hand_over_by_volatile<fixed><<<2, 1>>>(message.data(), ready.data(), out.data());
  return element(out) == 42;
}

// A lock is given back with no fence, so the next holder may not see what this one wrote.
template <bool fixed>
__global__ void count_under_lock(int* lock, int* count) {
  while (atomicCAS(lock, 0, 1) != 0) continue;
  __threadfence();
  *count += 1;  // FAULT
  if (fixed) __threadfence();
  atomicExch(lock, 0);
}

MISTAKE(unlock_without_fence, "global-race") {
  Ints lock = zeros(1), count = zeros(1);
  count_under_lock<fixed><<<4, 1>>>(lock.data(), count.data());
  return element(count) == 4;
}

// Each block takes a lock of its own, for a count that they all share.
template <bool fixed>
__global__ void count_under_own_lock(int* locks, int* count) {
  int* const lock = &locks[fixed ? 0 : blockIdx.x];
  while (atomicCAS(lock, 0, 1) != 0) continue;
  __threadfence();
  *count += 1;  // FAULT
  __threadfence();
  atomicExch(lock, 0);
}

MISTAKE(different_locks, "global-race") {
  Ints locks = zeros(4), count = zeros(1);
  count_under_own_lock<fixed><<<4, 1>>>(locks.data(), count.data());
  return element(count) == 4;
}

// Thread 0 announces its block without waiting for the block's other threads.
template <bool fixed>
__global__ void mirror_after_grid_barrier(int* cells, int* arrived, int* out) {
  cells[global_index()] = global_index();  // FAULT
  if (fixed) __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < gridDim.x) continue;
    __threadfence();
  }
  __syncthreads();
  out[global_index()] = cells[127 - global_index()];  // FAULT
}

MISTAKE(grid_barrier_without_block_barrier, "global-race") {
  Ints cells = zeros(128), arrived = zeros(1), out(128);
  mirror_after_grid_barrier<fixed><<<2, 64>>>(cells.data(), arrived.data(), out.data());
  return holds(out, [](int i) { return 127 - i; });
}

// The lanes of one warp shift an array in place.
template <bool fixed>
__global__ void rotate(int* values) {
  const int next = values[(threadIdx.x + 1) % 32];  // FAULT
  if (fixed) __syncwarp();
  values[threadIdx.x] = next;  // FAULT
}

MISTAKE(shift_within_warp, "global-race") {
  Ints values = counting(32);
  rotate<fixed><<<1, 32>>>(values.data());
  return holds(values, [](int i) { return (i + 1) % 32; });
}

// A matrix is transposed into itself.
__global__ void transpose(const int* from, int* to) {
  to[threadIdx.x * 8 + blockIdx.x] = from[blockIdx.x * 8 + threadIdx.x];  // FAULT
}

MISTAKE(transpose_in_place, "global-race") {
  Ints matrix = counting(64), other(64);
  Ints& result = fixed ? other : matrix;
  transpose<<<8, 8>>>(matrix.data(), result.data());
  return holds(result, [](int i) { return i % 8 * 8 + i / 8; });
}

// Threads own different bits, but a bit can only be stored with the rest of its word.
template <bool fixed>
__global__ void mark(int* bits) {
  int* const word = &bits[threadIdx.x / 16];
  if (fixed) atomicOr(word, 1 << threadIdx.x % 16);
  if (!fixed) *word |= 1 << threadIdx.x % 16;  // FAULT
}

MISTAKE(bits_of_one_word, "global-race") {
  Ints bits = zeros(2);
  mark<fixed><<<1, 32>>>(bits.data());
  return all_are(bits, 0xffff);
}

// Pixels of three bytes are written with four, and the extra byte is the next thread's.
template <bool fixed>
__global__ void paint(unsigned char* image) {
  unsigned char* const pixel = image + 3 * global_index();
  for (int channel = 0; channel < 3; ++channel) pixel[channel] = 10;  // FAULT
  if (!fixed && global_index() < 63) pixel[3] = 255;                  // FAULT
}

MISTAKE(one_byte_too_many, "global-race") {
  DeviceBuffer<unsigned char> image(3 * 64);
  paint<fixed><<<2, 32>>>(image.data());
  return holds(image, [](int) { return 10; });
}

// A loop over the grid steps by one block, so blocks repeat each other's elements.
template <bool fixed>
__global__ void double_all(int* values, int count) {
  const int stride = fixed ? gridDim.x * blockDim.x : blockDim.x;
  for (int i = global_index(); i < count; i += stride) values[i] *= 2;  // FAULT
}

MISTAKE(stride_of_one_block, "global-race") {
  Ints values = counting(200);
  double_all<fixed><<<2, 32>>>(values.data(), 200);
  return holds(values, [](int i) { return 2 * i; });
}

// A `__device__` variable serves as each thread's temporary.
__device__ int temporary;

__device__ __noinline__ void square_into(int value, int* result) {
  *result = value * value;  // FAULT
}

template <bool fixed>
__global__ void square_all(int* out) {
  int own = 0;
  int* const place = fixed ? &own : &temporary;
  square_into(threadIdx.x, place);
  out[threadIdx.x] = *place;  // FAULT
}

MISTAKE(global_temporary, "global-race") {
  Ints out(8);
  square_all<fixed><<<1, 8>>>(out.data());
  return holds(out, [](int i) { return i * i; });
}

// All threads store the same value, which is harmless, but some of them also read it.
template <bool fixed>
__global__ void flag_and_look(int* flag, int* seen) {
  if (threadIdx.x < 32) *flag = 1;  // FAULT
  if (fixed) __syncthreads();
  if (threadIdx.x >= 32) seen[threadIdx.x - 32] = *flag;  // FAULT
}

MISTAKE(same_value_but_also_read, "global-race") {
  Ints flag = zeros(1), seen(32);
  flag_and_look<fixed><<<1, 64>>>(flag.data(), seen.data());
  return all_are(seen, 1);
}

// Many threads read a pivot that one of them overwrites, having read it itself.
template <bool fixed>
__global__ void subtract_pivot(int* row) {
  const int pivot = row[70];  // FAULT
  if (fixed) __syncthreads();
  row[threadIdx.x] -= pivot;  // FAULT
}

MISTAKE(pivot_overwritten, "global-race") {
  Ints row = counting(128);
  subtract_pivot<fixed><<<1, 128>>>(row.data());
  return holds(row, [](int i) { return i - 70; });
}

// Three blocks read, and the writer waits for only two of them.
template <bool fixed>
__global__ void overwrite_after_readers(int* value, int* finished, int* out) {
  if (blockIdx.x < 3) {
    out[blockIdx.x] = *value;  // FAULT
    __threadfence();
    if (fixed || blockIdx.x != 1) atomicAdd(finished, 1);
  } else {
    while (atomicAdd(finished, 0) < (fixed ? 3 : 2)) continue;
    __threadfence();
    *value = 1;  // FAULT
  }
}

MISTAKE(one_reader_not_waited_for, "global-race") {
  Ints value = zeros(1), finished = zeros(1), out(3);
  overwrite_after_readers<fixed><<<4, 1>>>(value.data(), finished.data(), out.data());
  return all_are(out, 0);
}

// `volatile` is taken to make an update atomic.
template <bool fixed>
__global__ void count_blocks(int* count) {
  volatile int* const same = count;
  if (fixed) atomicAdd(count, 1);
  if (!fixed) *same = *same + 1;  // FAULT
}

MISTAKE(volatile_as_atomic, "global-race") {
  Ints count = zeros(1);
  count_blocks<fixed><<<2, 1>>>(count.data());
  return element(count) == 2;
}

// Drawing many tickets teaches a block nothing about what the other block has written.
template <bool fixed>
__global__ void draw_then_read(int* counters, int* totals) {
  int total = 0;
  for (int i = 0; i < 40; ++i) total += atomicAdd(&counters[global_index() + 256 * i], 1);
  __syncthreads();  // The block's threads pool what they have seen.
  if (threadIdx.x != 0) return;
  if (blockIdx.x == 0) totals[0] = total + 1;              // FAULT
  if (blockIdx.x == 1) totals[1] = totals[fixed ? 2 : 0];  // FAULT
}

MISTAKE(race_after_many_atomics, "global-race") {
  Ints counters = zeros(256 * 40), totals = zeros(3);
  draw_then_read<fixed><<<2, 128>>>(counters.data(), totals.data());
  return element(totals) == 1;
}

// Each block hands on a running total and then raises its flag, both by atomics.
template <bool fixed>
__global__ void hand_on_total(int* totals, int* flags) {
  int before = 0;
  if (blockIdx.x > 0) {
    while (atomicAdd(&flags[blockIdx.x - 1], 0) == 0) {
    }
    __threadfence();
    before = atomicAdd(&totals[blockIdx.x - 1], 0);  // FAULT
  }
  atomicExch(&totals[blockIdx.x], before + 1);
  if (fixed) __threadfence();
  atomicExch(&flags[blockIdx.x], 1);
}

MISTAKE(atomic_value_then_flag, "global-race") {
  Ints totals = zeros(4), flags = zeros(4);
  hand_on_total<fixed><<<4, 1>>>(totals.data(), flags.data());
  return element(totals, 3) == 4;
}

// The last block to take a ticket reads a sum that the others have added to.
template <bool fixed>
__global__ void last_reads_sum(int* words) {
  atomicAdd(&words[0], 2);
  if (fixed) __threadfence();
  if (atomicAdd(&words[1], 1) != gridDim.x - 1) return;
  __threadfence();
  words[2] = atomicExch(&words[0], 0);  // FAULT
}

MISTAKE(atomic_sum_then_ticket, "global-race") {
  Ints words = zeros(3);
  last_reads_sum<fixed><<<6, 1>>>(words.data());
  return element(words, 2) == 12;
}
