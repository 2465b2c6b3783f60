// Shortens a graph's paths through its first eight nodes, with a launch for each.
#include "../inputs.hpp"

constexpr int n = 1024, pivots = 8;

// The pivot's own row and column never get shorter, so no thread writes what another reads.
__device__ void shorten(int* lengths, int from, int to, int pivot) {
  const int detour = lengths[from * n + pivot] + lengths[pivot * n + to];
  if (detour < lengths[from * n + to]) lengths[from * n + to] = detour;
}

__global__ void thread_per_pair(int* lengths, int pivot) {
  shorten(lengths, blockIdx.y, blockIdx.x * blockDim.x + threadIdx.x, pivot);
}

__global__ void transposed_pairs(int* lengths, int pivot) {
  shorten(lengths, blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y, pivot);
}

__global__ void thread_per_strip(int* lengths, int pivot) {
  for (int from = blockIdx.y * 64; from < blockIdx.y * 64 + 64; ++from)
    shorten(lengths, from, blockIdx.x * blockDim.x + threadIdx.x, pivot);
}

int main() {
  int* lengths = uniform<int>(n * n, 1000);
  for (int pivot = 0; pivot < pivots; ++pivot)
    thread_per_pair<<<dim3(n / 256, n), 256>>>(lengths, pivot);
  lengths = uniform<int>(n * n, 1000);
  for (int pivot = 0; pivot < pivots; ++pivot)
    transposed_pairs<<<dim3(n / 256, n), 256>>>(lengths, pivot);
  lengths = uniform<int>(n * n, 1000);
  for (int pivot = 0; pivot < pivots; ++pivot)
    thread_per_strip<<<dim3(n / 256, n / 64), 256>>>(lengths, pivot);
  return finish();
}
