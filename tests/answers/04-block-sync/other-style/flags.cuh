#include "block_sync.hpp"

__device__ inline void block_sync::flag_barrier(unsigned* flags) {
  __threadfence();
  atomicExch(flags + blockIdx.x, blockIdx.x + 1);
  int here;
  do {
    here = 0;
    for (int b = gridDim.x - 1; b >= 0; b--) here += atomicOr(flags + b, 0) != 0;
  } while (here < gridDim.x);
  __threadfence();
}
