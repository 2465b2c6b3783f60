// Follows 256 links from each of many nodes, in lists that are laid out in three ways.
#include "../inputs.hpp"

constexpr int nodes = 1 << 22, walkers = 1 << 12, links = 256;

__device__ void walk(const int* next, int* ends) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  int node = i;
  for (int link = 0; link < links; ++link) node = next[node];
  ends[i] = node;
}

__global__ void adjacent_nodes(const int* next, int* ends) { walk(next, ends); }

__global__ void interleaved_nodes(const int* next, int* ends) { walk(next, ends); }

__global__ void scattered_nodes(const int* next, int* ends) { walk(next, ends); }

int main() {
  int* ends = zeros<int>(walkers);
  adjacent_nodes<<<walkers / 64, 64>>>(
      generated<int>(nodes, [](std::size_t i) { return (i + 1) % nodes; }), ends);
  interleaved_nodes<<<walkers / 64, 64>>>(
      generated<int>(nodes, [](std::size_t i) { return (i + walkers) % nodes; }), ends);
  scattered_nodes<<<walkers / 64, 64>>>(uniform<int>(nodes, nodes), ends);
  return finish();
}
