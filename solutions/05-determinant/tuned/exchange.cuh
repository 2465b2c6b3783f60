// Three ways in which the blocks of a panel agree on the pivot row of a step.
//
// Each is a struct in shared memory. Every thread calls start() once, and best_of_all() in each
// step. That gets the block's own best row, which is in shared memory, and returns the pivot row.
#pragma once

#include <hopper/instructions.cuh>
#include "tuned/candidate.cuh"

#include <cooperative_groups.h>

namespace determinant::tuned {

/// For a panel that has only one block.
template <typename Real>
struct NoExchange {
  __device__ void start() {}

  __device__ const Candidate<Real>& best_of_all(const Candidate<Real>& own, int /*step*/,
                                                int* /*mail*/) {
    return own;
  }
};

/// For a cooperative launch, on any GPU. The rows go through `mail`, which is in global memory.
/// A block needs at least three warps, because each thread copies one word.
template <typename Real>
struct GridExchange {
  static constexpr int words = sizeof(Candidate<Real>) / sizeof(int);
  static constexpr int key_word = offsetof(Candidate<Real>, key) / sizeof(int);

  __device__ void start() {}

  __device__ const Candidate<Real>& best_of_all(const Candidate<Real>& own, int step, int* mail) {
    // Two sets alternate, because a slow block may still be reading the previous step's rows.
    int* const rows = mail + step % 2 * gridDim.x * words;
    const int thread = threadIdx.x;
    if (thread < words)
      rows[blockIdx.x * words + thread] = reinterpret_cast<const int*>(&own)[thread];
    cooperative_groups::this_grid().sync();  // Every block has written its row.
    if (thread < 3 * warp_size) {
      static_assert(words <= 3 * warp_size);
      unsigned key = 0;
      for (int block = thread % warp_size; block < gridDim.x; block += warp_size) {
        key = max(key, unsigned(rows[block * words + key_word]));
      }
      const int block = largest_in_warp(key) % index_count;
      if (thread < words) reinterpret_cast<int*>(&best)[thread] = rows[block * words + thread];
    }
    __syncthreads();  // Every thread reads `best` next.
    return best;
  }

  Candidate<Real> best;
};

inline constexpr int max_cluster_blocks = 16;

/// For a launch that is one cluster, from compute capability 9.0. Each block stores its row
/// straight into the shared memory of every block, where a barrier counts the bytes that arrive.
template <typename Real>
struct ClusterExchange {
  __device__ void start() {
#if __CUDA_ARCH__ >= 900
    if (threadIdx.x < 2) arrivals[threadIdx.x].initialise(1);
    hopper::sync_cluster();  // No block may send before every block's barriers are ready.
#endif
  }

  __device__ const Candidate<Real>& best_of_all(const Candidate<Real>& own, int step,
                                                int* /*mail*/) {
    // Two inboxes are enough. A block can send for step s + 2 only when it has all the rows of step
    // s + 1, and a block sends its row of step s + 1 only when it has finished step s.
    Candidate<Real>* const inbox = inboxes[step % 2];
    const int lane = threadIdx.x % warp_size;
#if __CUDA_ARCH__ >= 900 && CUDART_VERSION >= 12010  // CUDA 12.0 does not have st.async.
    hopper::Barrier& arrival = arrivals[step % 2];
    if (threadIdx.x == 0) arrival.arrive_and_expect(gridDim.x * sizeof own);
    if (lane < sizeof own / sizeof(uint4)) {
      const uint4 piece = reinterpret_cast<const uint4*>(&own)[lane];
#pragma unroll 1
      for (int block = threadIdx.x / warp_size; block < gridDim.x;
           block += blockDim.x / warp_size) {
        send(piece, block, reinterpret_cast<uint4*>(inbox + blockIdx.x) + lane, arrival);
      }
    }
    arrival.wait(step / 2);
#endif
    return inbox[largest_in_warp(inbox[min(lane, gridDim.x - 1)].key) % index_count];
  }

  /// Stores `piece` in another `block`, at the address that `target` has in this one. The thread
  /// does not wait, and that block's `arrival` counts the bytes.
  __device__ static void send(uint4 piece, int block, uint4* target, hopper::Barrier& arrival) {
    asm volatile(
        "{ .reg .b32 target, barrier;\n"
        "mapa.shared::cluster.u32 target, %0, %2;\n"
        "mapa.shared::cluster.u32 barrier, %1, %2;\n"
        "st.async.shared::cluster.mbarrier::complete_tx::bytes.v4.b32 [target], {%3, %4, %5, %6}, "
        "[barrier]; }" ::"r"(hopper::shared_address(target)),
        "r"(hopper::shared_address(&arrival)), "r"(block), "r"(piece.x), "r"(piece.y), "r"(piece.z),
        "r"(piece.w)
        : "memory");
  }

  Candidate<Real> inboxes[2][max_cluster_blocks];
  hopper::Barrier arrivals[2];
};

}  // namespace determinant::tuned
