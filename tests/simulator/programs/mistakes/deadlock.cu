// Kernels in which nobody can go on.
#include "support/buffers.hpp"
#include "support/cases.hpp"

// A hand-made grid barrier has more large blocks than the card holds at once.
__global__ void meet(volatile int* arrived) {
  if (threadIdx.x == 0) {
    atomicAdd(const_cast<int*>(arrived), 1);
    while (*arrived < gridDim.x) continue;  // FAULT
  }
  __syncthreads();
}

MISTAKE(grid_too_large_to_meet, "deadlock") {
  Ints arrived = zeros(1);
  meet<<<fixed ? 2 : 5, 1024>>>(arrived.data());
  return element(arrived) == 2;
}

// One path out of the critical section keeps the lock.
template <bool fixed>
__global__ void take_seat(int* lock, int* seats) {
  while (atomicCAS(lock, 0, 1) != 0) continue;  // FAULT
  __threadfence();
  if (!fixed && *seats == 2) return;
  if (*seats < 2) ++*seats;
  __threadfence();
  atomicExch(lock, 0);
}

MISTAKE(return_holding_lock, "deadlock") {
  Ints lock = zeros(1), seats = zeros(1);
  take_seat<fixed><<<6, 1>>>(lock.data(), seats.data());
  return element(seats) == 2;
}

// Two blocks take two locks in opposite orders.
template <bool fixed>
__global__ void take_both(int* locks, int* started) {
  const int first = fixed ? 0 : blockIdx.x;
  while (atomicCAS(&locks[first], 0, 1) != 0) continue;
  atomicAdd(started, 1);
  while (!fixed && atomicAdd(started, 0) < 2) continue;      // Makes sure of the unlucky timing.
  while (atomicCAS(&locks[1 - first], 0, 1) != 0) continue;  // FAULT
  atomicExch(&locks[1 - first], 0);
  atomicExch(&locks[first], 0);
}

MISTAKE(locks_in_opposite_orders, "deadlock") {
  Ints locks = zeros(2), started = zeros(1);
  take_both<fixed><<<2, 1>>>(locks.data(), started.data());
  return element(started) == 2;
}

// Every thread takes the lock, and its holder then waits at a barrier for those who want it.
template <bool fixed>
__global__ void count_with_barrier(int* lock, int* count) {
  while (atomicExch(lock, 1) != 0) continue;  // FAULT
  atomicAdd(count, 1);
  if (!fixed) __syncthreads();  // FAULT
  atomicExch(lock, 0);
}

MISTAKE(barrier_while_holding_lock, "deadlock") {
  Ints lock = zeros(1), count = zeros(1);
  count_with_barrier<fixed><<<1, 40>>>(lock.data(), count.data());
  return element(count) == 40;
}

// A barrier counts blocks but waits for the number of threads. Sleeping does not help.
template <bool fixed>
__global__ void meet_politely(int* arrived) {
  if (threadIdx.x == 0) {
    const int expected = fixed ? gridDim.x : gridDim.x * blockDim.x;
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < expected) __nanosleep(100);  // FAULT
  }
  __syncthreads();
}

MISTAKE(wrong_number_expected, "deadlock") {
  Ints arrived = zeros(1);
  meet_politely<fixed><<<3, 64>>>(arrived.data());
  return element(arrived) == 3;
}

// The counter is not cleared between launches, so it is never again equal to the grid's size.
__global__ void meet_exactly(int* arrived) {
  atomicAdd(arrived, 1);
  while (atomicAdd(arrived, 0) != gridDim.x) continue;  // FAULT
}

MISTAKE(counter_not_cleared, "deadlock") {
  Ints arrived = zeros(1);
  meet_exactly<<<3, 1>>>(arrived.data());
  if (fixed) CUDA_CHECK(cudaMemset(arrived.data(), 0, arrived.bytes()));
  meet_exactly<<<3, 1>>>(arrived.data());
  return element(arrived) == 3;
}

// A warp waits for a flag that is set only after a barrier, which needs that warp.
template <bool fixed>
__global__ void wait_before_barrier(int* out) {
  __shared__ volatile int ready;
  if (threadIdx.x == 0) ready = 0;
  __syncthreads();
  if (fixed && threadIdx.x == 0) ready = 1;
  while (threadIdx.x >= 32 && ready == 0) continue;  // FAULT
  __syncthreads();                                   // FAULT
  if (!fixed && threadIdx.x == 0) ready = 1;
  out[threadIdx.x] = 1;
}

MISTAKE(flag_set_after_barrier, "deadlock") {
  Ints out(64);
  wait_before_barrier<fixed><<<1, 64>>>(out.data());
  return all_are(out, 1);
}

// Each block waits for the next, in a ring, and counts its tries.
template <bool fixed>
__global__ void wait_for_next(volatile int* done, unsigned* tries) {
  const bool starts = fixed && blockIdx.x == gridDim.x - 1;
  unsigned tried = 0;
  while (!starts && done[(blockIdx.x + 1) % gridDim.x] == 0) ++tried;  // FAULT
  done[blockIdx.x] = 1;
  tries[blockIdx.x] = tried;
}

MISTAKE(ring_of_waits, "deadlock") {
  Ints done = zeros(4);
  DeviceBuffer<unsigned> tries(4);
  wait_for_next<fixed><<<4, 1>>>(done.data(), tries.data());
  return all_are(done, 1);
}

// A whole block polls through a barrier, for a flag whose index is off by one.
template <bool fixed>
__global__ void wait_together(int* flags, int* out) {
  if (threadIdx.x == 0) atomicExch(&flags[blockIdx.x], 1);
  int* const other = &flags[fixed ? 1 - blockIdx.x : 2 - blockIdx.x];
  while (!__syncthreads_or(threadIdx.x == 0 && atomicAdd(other, 0) != 0)) continue;  // FAULT
  out[global_index()] = 1;
}

MISTAKE(block_polls_wrong_flag, "deadlock") {
  Ints flags = zeros(3), out(128);
  wait_together<fixed><<<2, 64>>>(flags.data(), out.data());
  return all_are(out, 1);
}
