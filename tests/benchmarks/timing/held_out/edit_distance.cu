// Computes the edit distance of each pair of short DNA reads.
#include "../inputs.hpp"

constexpr int pairs = 2048, length = 64;

__device__ int cheapest(int diagonal, int above, int left, bool differ) {
  return min(diagonal + differ, min(above, left) + 1);
}

__global__ void pair_per_thread(const char* reads, int* distances) {
  const int pair = blockIdx.x * blockDim.x + threadIdx.x;
  const char *first = reads + 2 * pair * length, *second = first + length;
  int row[length + 1];
  for (int x = 0; x <= length; ++x) row[x] = x;
  for (int y = 0; y < length; ++y) {
    int diagonal = row[0];
    row[0] = y + 1;
    for (int x = 0; x < length; ++x) {
      const int above = row[x + 1];
      row[x + 1] = cheapest(diagonal, above, row[x], first[y] != second[x]);
      diagonal = above;
    }
  }
  distances[pair] = row[length];
}

__global__ void wavefront_per_block(const char* reads, int* distances) {
  __shared__ int table[length + 1][length + 2];
  const char *first = reads + 2 * blockIdx.x * length, *second = first + length;
  const int y = threadIdx.x;
  const char letter = first[y];
  table[y + 1][0] = table[0][y + 1] = y + 1;
  if (y == 0) table[0][0] = 0;
  for (int front = 0; front < 2 * length - 1; ++front) {
    __syncthreads();  // This diagonal reads the two before it.
    const int x = front - y;
    if (x >= 0 && x < length)
      table[y + 1][x + 1] =
          cheapest(table[y][x], table[y][x + 1], table[y + 1][x], letter != second[x]);
  }
  if (y == length - 1) distances[blockIdx.x] = table[length][length];
}

__global__ void wavefront_per_warp(const char* reads, int* distances) {
  const int pair = blockIdx.x * blockDim.y + threadIdx.y, lane = threadIdx.x;
  const char *first = reads + 2 * pair * length, *second = first + length;
  const char upper_letter = first[2 * lane], lower_letter = first[2 * lane + 1];
  int diagonal = 2 * lane, upper = diagonal + 1, lower = diagonal + 2;
  for (int front = 0; front < length + 31; ++front) {
    const int x = front - lane, passed = __shfl_up_sync(~0u, lower, 1);
    if (x < 0 || x >= length) continue;
    const int above = lane == 0 ? x + 1 : passed;
    const int next = cheapest(diagonal, above, upper, upper_letter != second[x]);
    lower = cheapest(upper, next, lower, lower_letter != second[x]);
    upper = next;
    diagonal = above;
  }
  if (lane == 31) distances[pair] = lower;
}

int main() {
  char* reads = uniform<char>(2 * pairs * length, 4);
  int* distances = zeros<int>(pairs);
  pair_per_thread<<<pairs / 64, 64>>>(reads, distances);
  wavefront_per_block<<<pairs, length>>>(reads, distances);
  wavefront_per_warp<<<pairs / 4, dim3(32, 4)>>>(reads, distances);
  return finish();
}
