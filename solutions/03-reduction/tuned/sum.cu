// The tuned sum.
//
// The plan, which README.md shows in pictures:
//  - Launch only one kernel. Each block takes a ticket when it has stored its part, and the block
//    with the last ticket adds the parts. No block ever waits for another.
//  - Launch whole waves of blocks, so that no multiprocessor is idle at the end.
//  - Sum a small array in one block, which needs no ticket.
//
// The limit is the time of a launch for a small array, and the memory bandwidth for a large one.

#include "sum.hpp"

#include <course/cuda_check.hpp>

#include <algorithm>
#include <cstdint>

namespace reduction {
namespace {

constexpr unsigned warp_size = 32;
constexpr unsigned loads_at_once = 4;
constexpr unsigned small_block = 256, usual_block = 512, large_block = 1024;
constexpr unsigned max_blocks = 16384;

// All calls use the default stream, so no two launches ever use these variables at the same time.
__device__ float parts[max_blocks];  // The caller's array has room for too few.
__device__ unsigned tickets;  // How many blocks have finished. The last one sets it back to 0.

/// An array, cut at the first and the last multiple of 16 bytes in it.
struct Pieces {
  const float4* quads;
  std::size_t quad_count;
  unsigned head, tail;  // The numbers of floats before and after the quads, from 0 to 3.
};

Pieces cut(const float* values, std::size_t count) {
  const std::size_t past = reinterpret_cast<std::uintptr_t>(values) / sizeof(float) % 4;
  const unsigned head = std::min((4 - past) % 4, count), tail = (count - head) % 4;
  return {reinterpret_cast<const float4*>(values + head), (count - head) / 4, head, tail};
}

/// Returns one float of the head or of the tail to the first few `thread`s, and 0 to the others.
__device__ float loose_value(const Pieces& array, unsigned thread) {
  if (thread >= array.head + array.tail) return 0;
  const float* const head = reinterpret_cast<const float*>(array.quads) - array.head;
  return head[thread < array.head ? thread : thread + 4 * array.quad_count];
}

/// Returns the sum of the thread's quads in one tile. `first` is the index of its first quad.
template <unsigned Threads, typename Index>
__device__ float sum_of_tile(const float4* quads, Index first, Index count) {
  float4 loaded[loads_at_once];
#pragma unroll
  for (unsigned load = 0; load < loads_at_once; ++load) {
    const Index i = first + load * Threads;
    loaded[load] = i < count ? __ldg(quads + i) : float4{};
  }
  float sum = 0;
  for (const float4 quad : loaded) sum += (quad.x + quad.y) + (quad.z + quad.w);
  return sum;
}

/// Returns to thread 0 the sum of `value` over the block.
template <unsigned Threads>
__device__ float sum_of_block(float value) {
  constexpr unsigned warps = Threads / warp_size;
  __shared__ float4 warp_sums[warps / 4];
  for (unsigned distance = warp_size / 2; distance > 0; distance /= 2) {
    value += __shfl_down_sync(0xffffffff, value, distance);
  }
  if (threadIdx.x % warp_size == 0) {
    reinterpret_cast<float*>(warp_sums)[threadIdx.x / warp_size] = value;
  }
  __syncthreads();  // Thread 0 reads what the other warps wrote.

  // A few loads at once take less time than five more shuffles, which must wait for each other.
  float sum = 0;
  if (threadIdx.x == 0) {
    for (const float4 quad : warp_sums) sum += (quad.x + quad.y) + (quad.z + quad.w);
  }
  return sum;
}

/// Sums an array of at most one tile, in one block.
template <unsigned Threads>
__global__ void __launch_bounds__(Threads) one_block_kernel(Pieces array, float* sum) {
  const float loose = loose_value(array, threadIdx.x);
  const float own = sum_of_tile<Threads, unsigned>(array.quads, threadIdx.x, array.quad_count);
  const float total = sum_of_block<Threads>(own + loose);
  if (threadIdx.x == 0) *sum = total;
}

/// Returns true in the last block that calls it. The atomic is also a fence in both directions
/// (acq_rel), so that block sees what the other callers stored before they called it.
__device__ bool takes_last_ticket() {
  unsigned ticket;
  asm volatile("atom.acq_rel.gpu.inc.u32 %0, [%1], %2;"
               : "=r"(ticket)
               : "l"(&tickets), "r"(gridDim.x - 1)
               : "memory");
  return ticket == gridDim.x - 1;
}

__global__ void __launch_bounds__(usual_block) grid_kernel(Pieces array, float* sum) {
  constexpr unsigned tile = usual_block * loads_at_once;
  const float loose = loose_value(array, blockIdx.x * usual_block + threadIdx.x);
  float own = 0;
#pragma unroll 1
  for (std::size_t first = blockIdx.x * tile + threadIdx.x; first < array.quad_count;
       first += gridDim.x * tile) {
    own += sum_of_tile<usual_block>(array.quads, first, array.quad_count);
  }
  const float part = sum_of_block<usual_block>(own + loose);

  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = part;
    is_last = takes_last_ticket();
  }
  __syncthreads();  // All threads read is_last, and the next sum reuses the warps' sums.
  if (!is_last) return;

  // The order of these additions is the same whichever block is last, and so is the result.
  float some_parts = 0;
#pragma unroll 4
  for (unsigned first = 0; first < gridDim.x; first += usual_block) {
    const unsigned i = first + threadIdx.x;
    some_parts += i < gridDim.x ? parts[i] : 0;
  }
  const float total = sum_of_block<usual_block>(some_parts);
  if (threadIdx.x == 0) *sum = total;
}

/// Returns how many blocks to launch. A wave is as many as the device has room for at once.
unsigned blocks_for(std::size_t tiles) {
  int device = 0, multiprocessors = 0, threads = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  CUDA_CHECK(cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerMultiProcessor, device));
  const std::size_t wave = std::min(multiprocessors * (threads / usual_block), max_blocks);

  // With several waves, a multiprocessor that gets its values sooner takes more of the blocks. But
  // each block also costs a ticket, so it must have enough work.
  constexpr std::size_t tiles_per_block = 16;
  const std::size_t waves =
      std::clamp<std::size_t>(tiles / tiles_per_block / wave, 1, max_blocks / wave);
  return std::min(tiles, waves * wave);
}

}  // namespace

void sum_tuned(const float* values, std::size_t count, float* /*parts*/, float* sum) {
  const Pieces array = cut(values, count);
  const std::size_t threads = (array.quad_count + loads_at_once - 1) / loads_at_once;
  if (threads <= small_block) {
    one_block_kernel<small_block><<<1, small_block>>>(array, sum);
  } else if (threads <= large_block) {
    one_block_kernel<large_block><<<1, large_block>>>(array, sum);
  } else {
    const std::size_t tiles = (threads + usual_block - 1) / usual_block;
    grid_kernel<<<blocks_for(tiles), usual_block>>>(array, sum);
  }
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace reduction
