// Right programs that are close to the mistakes with local variables, atomics and host code.
#include <cuda/atomic>

#include <atomic>
#include <chrono>
#include <cstring>
#include <thread>

#include "support/buffers.hpp"
#include "support/cases.hpp"
#include "support/small_atomics.hpp"

// Threads return early: inside a loop before and after its barrier, from a macro, and in a
// function.
#define LEAVE_IF(condition) \
  if (condition) return

__device__ __forceinline__ void fold(int* part, int* sums) {
  for (int half = 32; half > 0; half /= 2) {
    LEAVE_IF(threadIdx.x >= half);
    part[threadIdx.x] += part[threadIdx.x + half];
    __syncthreads();
    if (half == 2 && threadIdx.x == 1) {
      sums[1] = part[1];
      return;
    }
  }
  sums[0] = part[0];
}

__global__ void return_early(int* sums) {
  __shared__ int part[64];
  if (threadIdx.x >= 64) {
    if (threadIdx.x == 70) sums[2] = 32;
    return;
  }
  part[threadIdx.x] = 1;
  __syncthreads();
  fold(part, sums);
}

RIGHT(early_returns) {
  Ints sums = zeros(3);
  return_early<<<1, 96>>>(sums.data());
  return holds(sums, [](int i) { return i == 0 ? 64 : 32; });
}

// Variables get a value only where it is used, and a struct is stored with padding and a free
// member.
struct Entry {
  char tag;
  double weight;
  int spare;
  int flags : 3;
};

__global__ void set_what_is_needed(int* values, Entry* entries) {
  int first, own, window[4];
  if (threadIdx.x == 0) first = values[0];
  first = __shfl_sync(all_lanes, first, 0);
  const bool is_even = threadIdx.x % 2 == 0;
  if (is_even) own = 5;
  for (int i = 0; i <= threadIdx.x % 4; ++i) window[i] = i;
  __syncwarp();
  values[threadIdx.x] = first + (is_even ? own : 0) + window[threadIdx.x % 4];
  Entry entry;
  entry.tag = 'a';
  entry.weight = 2;
  entry.flags = 1;
  entries[threadIdx.x] = entry;
}

RIGHT(locals_set_where_needed) {
  Ints values = zeros(32);
  DeviceBuffer<Entry> entries(32);
  set_what_is_needed<<<1, 32>>>(values.data(), entries.data());
  Entry host[32];
  entries.copy_to(host);
  const Entry last = host[31];
  return last.weight == 2 && last.flags == 1 &&
         holds(values, [](int i) { return (i % 2 == 0 ? 5 : 0) + i % 4; });
}

// Atomics on 1 and 2 bytes, beside plain stores and at the very end of their buffers.
__global__ void count_in_small_types(AtomicByte* bytes, AtomicShort* halves) {
  using cuda::atomic_ref, cuda::thread_scope_device;
  if (global_index() == 0) bytes[1] = 9;
  if (global_index() == 40) halves[0] = 9;
  atomic_ref<AtomicByte, thread_scope_device>(bytes[threadIdx.x % 3 * 2]).fetch_add(1);
  atomic_ref<AtomicShort, thread_scope_device>(halves[1 + threadIdx.x % 2]).fetch_add(1);
}

RIGHT(small_atomics) {
  DeviceBuffer<AtomicByte> bytes(5);
  DeviceBuffer<AtomicShort> halves(3);
  CUDA_CHECK(cudaMemset(bytes.data(), 0, bytes.bytes()));
  CUDA_CHECK(cudaMemset(halves.data(), 0, halves.bytes()));
  count_in_small_types<<<2, 24>>>(bytes.data(), halves.data());
  return holds(bytes, [](int i) { return i == 1   ? 9
                                         : i == 3 ? 0
                                                  : 16; }) &&
         holds(halves, [](int i) { return i == 0 ? 9 : 24; });
}

// Workers take tickets, and look at the best result so far whenever they like.
__global__ void search_with_bound(int* next, int* best, int count) {
  for (int item = atomicAdd(next, 1); item < count; item = atomicAdd(next, 1)) {
    if (item % 50 > atomicAdd(best, 0)) atomicMax(best, item % 50);
  }
}

__global__ void try_one_item(int* next, int* best) {
  const int item = atomicAdd(next, 1);
  if (item % 3 != 0 && item > atomicAdd(best, 0)) atomicMax(best, item);
}

__global__ void search_with_budget(int* words) {
  if (atomicAdd(&words[0], 0) > 1000) return;
  if (blockIdx.x > atomicAdd(&words[1], 0)) atomicMax(&words[1], blockIdx.x);
  atomicAdd(&words[0], 1);
}

RIGHT(best_so_far) {
  Ints words = zeros(2);
  search_with_budget<<<4, 1>>>(words.data());
  if (element(words, 1) != 3) return false;
  Ints next = zeros(2), best = zeros(2);
  search_with_bound<<<8, 1>>>(next.data(), best.data(), 20000);
  try_one_item<<<50, 1>>>(next.data() + 1, best.data() + 1);
  return all_are(best, 49);
}

// The whole output is copied back, and only the part that was written is read.
__global__ void keep_multiples(int* kept, int* count) {
  if (threadIdx.x % 8 == 0) kept[atomicAdd(count, 1)] = threadIdx.x;
}

RIGHT(unwritten_output_not_read) {
  Ints kept(64), count = zeros(1);
  keep_multiples<<<1, 64>>>(kept.data(), count.data());
  std::vector<int> host = download(kept);
  const std::vector<int> copy = host;
  int sum = 0;
  for (int i = 0; i < element(count); ++i) sum += copy[i];
  std::memset(host.data(), 0, 64 * sizeof(int));
  return sum == 8 * sum_below(8) && host[63] == 0;
}

// Copies to a member, to rows, to an array of variable length and from a thread's stack all fit.
RIGHT(copies_that_fit) {
  const Ints values = counting(64);
  struct {
    int first[8];
    int second[8];
  } pair;
  CUDA_CHECK(cudaMemcpy(pair.first, values.data(), sizeof pair, cudaMemcpyDeviceToHost));
  alignas(64) int rows[4][16];
  values.copy_to(rows[0]);
  int* const grown = static_cast<int*>(std::realloc(std::malloc(8), 64 * sizeof(int)));
  values.copy_to(grown);
  int* const on_stack = static_cast<int*>(__builtin_alloca(64 * sizeof(int)));
  values.copy_to(on_stack);
  std::atomic<int> sum = pair.second[7] + rows[3][15] + grown[63] + on_stack[63];
  std::free(grown);
  std::thread([&] {
    int own[64];
    values.copy_to(own);
    sum += own[1];
  }).join();
  return sum == 15 + 3 * 63 + 1;
}

// The host has a true copy of a constant, and reads a clock while it polls.
__device__ const int block_size = 32;

__global__ void write_block_size(int* values) { values[threadIdx.x] = block_size; }

RIGHT(constants_and_polling) {
  Ints values(32);
  const auto start = std::chrono::steady_clock::now();
  write_block_size<<<1, 32>>>(values.data());
  while (cudaStreamQuery(nullptr) == cudaErrorNotReady) {
    if (std::chrono::steady_clock::now() - start > std::chrono::minutes(1)) return false;
  }
  return all_are(values, block_size);
}

// The host writes one byte of each word of pinned memory, so one word stays the filler by chance.
__global__ void count_reds(const uchar4* pixels, int* counts) {
  atomicAdd(&counts[pixels[threadIdx.x].x], 1);
}

RIGHT(one_channel_written) {
  PinnedBuffer<uchar4> pixels(256);
  for (int i = 0; i < 256; ++i) pixels.data()[i].x = i;
  Ints counts = zeros(256);
  count_reds<<<1, 256>>>(pixels.data(), counts.data());
  return all_are(counts, 1);
}

// The stack that held unwritten output is used again, for objects whose gaps are copied.
void copy_unwritten_output() {
  const Ints values(1024);
  int host[1024];
  values.copy_to(host);
}

int copy_empty_value() {
  struct Maybe {
    Maybe() {}
    Maybe(const Maybe& other) : value(other.value) {}
    double value;
    bool is_set = false;
  } empty[100];
  const Maybe copy = empty[50];
  return copy.is_set ? 1 : 0;
}

RIGHT(stack_used_again) {
  copy_unwritten_output();
  return copy_empty_value() == 0;
}

// An atomic of 16 bytes on the host.
RIGHT(wide_host_atomic) {
  __extension__ unsigned __int128 value = 1, expected = 1;
  __atomic_compare_exchange_n(&value, &expected, expected << 100, false, __ATOMIC_SEQ_CST,
                              __ATOMIC_SEQ_CST);
  return __atomic_load_n(&value, __ATOMIC_SEQ_CST) >> 100 == 1;
}
