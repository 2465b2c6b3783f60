#include "block_sync.hpp"

// A lock, and a count of the turns that only its holder touches.
__device__ inline unsigned block_sync::wait_for_turn(Turns* t) {
  while (atomicCAS(&t->tickets, 0, 1) != 0) __nanosleep(100);
  __threadfence();
  return t->finished;
}

__device__ inline void block_sync::end_turn(Turns* t) {
  t->finished++;
  __threadfence();
  atomicExch(&t->tickets, 0);
}
