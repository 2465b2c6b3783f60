// Sorts each run of 32 keys.
#include "../inputs.hpp"

constexpr int n = 1 << 20, run = 32, block_size = 256;

__global__ void insertion_in_global(int* keys) {
  int* own = keys + (blockIdx.x * block_size + threadIdx.x) * run;
  for (int i = 1; i < run; ++i) {
    const int key = own[i];
    int j = i;
    for (; j > 0 && own[j - 1] > key; --j) own[j] = own[j - 1];
    own[j] = key;
  }
}

__global__ void odd_even_in_shared(int* keys) {
  __shared__ int staged[block_size];
  const int i = blockIdx.x * block_size + threadIdx.x, place = threadIdx.x % run;
  staged[threadIdx.x] = keys[i];
  for (int round = 0; round < run; ++round) {
    __syncthreads();  // This round compares what the last one swapped.
    if (place % 2 != round % 2 || place == run - 1) continue;
    const int left = staged[threadIdx.x], right = staged[threadIdx.x + 1];
    staged[threadIdx.x] = min(left, right);
    staged[threadIdx.x + 1] = max(left, right);
  }
  __syncthreads();  // A neighbour may have written this thread's key.
  keys[i] = staged[threadIdx.x];
}

__global__ void rank_by_shuffles(const int* keys, int* sorted) {
  const int i = blockIdx.x * block_size + threadIdx.x, lane = threadIdx.x % run, key = keys[i];
  int rank = 0;
  for (int other = 0; other < run; ++other) {
    const int other_key = __shfl_sync(~0u, key, other);
    rank += other_key < key || (other_key == key && other < lane);
  }
  sorted[i - lane + rank] = key;
}

__global__ void bitonic_shuffles(int* keys) {
  const int i = blockIdx.x * block_size + threadIdx.x, lane = threadIdx.x % run;
  int key = keys[i];
  for (int length = 2; length <= run; length *= 2) {
    for (int distance = length / 2; distance > 0; distance /= 2) {
      const int other = __shfl_xor_sync(~0u, key, distance);
      key = ((lane & length) == 0) == ((lane & distance) == 0) ? min(key, other) : max(key, other);
    }
  }
  keys[i] = key;
}

int main() {
  const auto fresh_keys = [] { return uniform<int>(n, 1 << 24); };
  insertion_in_global<<<n / run / block_size, block_size>>>(fresh_keys());
  odd_even_in_shared<<<n / block_size, block_size>>>(fresh_keys());
  rank_by_shuffles<<<n / block_size, block_size>>>(fresh_keys(), zeros<int>(n));
  bitonic_shuffles<<<n / block_size, block_size>>>(fresh_keys());
  return finish();
}
