// Merges two sorted arrays into one.
#include "../inputs.hpp"

constexpr int n = 1 << 20, block_size = 128, share = 16, tile = block_size * share;

/// Returns how many of the first `rank` merged keys come from `left`.
__device__ int co_rank(int rank, const int* left, int left_size, const int* right, int right_size) {
  int low = max(0, rank - right_size), high = min(rank, left_size);
  while (low < high) {
    const int middle = (low + high) / 2;
    if (left[middle] <= right[rank - middle - 1])
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

__device__ void merge_run(int rank, int count, const int* left, int left_size, const int* right,
                          int right_size, int* merged) {
  int i = co_rank(rank, left, left_size, right, right_size), j = rank - i;
  for (int k = 0; k < count; ++k) {
    const bool from_left = j == right_size || (i < left_size && left[i] <= right[j]);
    merged[rank + k] = from_left ? left[i++] : right[j++];
  }
}

__global__ void search_per_pair(const int* left, const int* right, int* merged) {
  merge_run((blockIdx.x * block_size + threadIdx.x) * 2, 2, left, n, right, n, merged);
}

__global__ void run_per_thread(const int* left, const int* right, int* merged, int count) {
  merge_run((blockIdx.x * block_size + threadIdx.x) * count, count, left, n, right, n, merged);
}

__global__ void tile_per_block(const int* left, const int* right, int* merged) {
  __shared__ int bounds[2], keys[tile], sorted[tile];
  const int first = blockIdx.x * tile;
  if (threadIdx.x < 2) bounds[threadIdx.x] = co_rank(first + threadIdx.x * tile, left, n, right, n);
  __syncthreads();  // Every thread needs both bounds.
  const int start = bounds[0], left_size = bounds[1] - start;
  for (int i = threadIdx.x; i < tile; i += block_size)
    keys[i] = i < left_size ? left[start + i] : right[first - start + i - left_size];
  __syncthreads();  // Each search ranges over the whole tile.
  merge_run(threadIdx.x * share, share, keys, left_size, keys + left_size, tile - left_size,
            sorted);
  __syncthreads();  // Threads store keys that others merged.
  for (int i = threadIdx.x; i < tile; i += block_size) merged[first + i] = sorted[i];
}

int* sorted_keys() {
  int key = 0;
  return generated<int>(n, [&](std::size_t) { return key += static_cast<int>(random_below(100)); });
}

int main() {
  int *left = sorted_keys(), *right = sorted_keys(), *merged = zeros<int>(2 * n);
  search_per_pair<<<n / block_size, block_size>>>(left, right, merged);
  run_per_thread<<<2 * n / 64 / block_size, block_size>>>(left, right, merged, 64);
  tile_per_block<<<2 * n / tile, block_size>>>(left, right, merged);
  return finish();
}
