// Counts the bits in which each pair of 1024-bit descriptors differs.
#include "../inputs.hpp"

constexpr int n = 1024, words = 32;

__global__ void straight_from_global(const unsigned* descriptors, int* distances) {
  const int column = blockIdx.x * 32 + threadIdx.x, row = blockIdx.y * 32 + threadIdx.y;
  int distance = 0;
  for (int word = 0; word < words; ++word)
    distance += __popc(descriptors[row * words + word] ^ descriptors[column * words + word]);
  distances[row * n + column] = distance;
}

template <int pitch>
__device__ void through_tiles(const unsigned* descriptors, int* distances) {
  __shared__ unsigned rows[32][pitch], columns[32][pitch];
  const int x = threadIdx.x, y = threadIdx.y;
  rows[y][x] = descriptors[(blockIdx.y * 32 + y) * words + x];
  columns[y][x] = descriptors[(blockIdx.x * 32 + y) * words + x];
  __syncthreads();  // A thread reads words that others loaded.
  int distance = 0;
  for (int word = 0; word < words; ++word) distance += __popc(rows[y][word] ^ columns[x][word]);
  distances[(blockIdx.y * 32 + y) * n + blockIdx.x * 32 + x] = distance;
}

__global__ void square_tiles(const unsigned* descriptors, int* distances) {
  through_tiles<words>(descriptors, distances);
}

__global__ void padded_tiles(const unsigned* descriptors, int* distances) {
  through_tiles<words + 1>(descriptors, distances);
}

int main() {
  unsigned* descriptors = uniform<unsigned>(n * words, 4e9);
  int* distances = zeros<int>(n * n);
  const dim3 grid(n / 32, n / 32), block(32, 32);
  straight_from_global<<<grid, block>>>(descriptors, distances);
  square_tiles<<<grid, block>>>(descriptors, distances);
  padded_tiles<<<grid, block>>>(descriptors, distances);
  return finish();
}
