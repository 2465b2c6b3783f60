// Expands one frontier of a breadth-first search into the next.
#include "../inputs.hpp"

constexpr int vertices = 1 << 19, spacing = 8, frontier_size = vertices / spacing, block_size = 256;

struct Search {
  const int *first_edge, *targets, *frontier;
  int *visited, *next, *next_size;
};

__device__ void visit(const Search& search, int edge) {
  const int target = search.targets[edge];
  if (atomicExch(&search.visited[target], 1) == 0)
    search.next[atomicAdd(search.next_size, 1)] = target;
}

__global__ void thread_per_vertex(Search search) {
  const int vertex = search.frontier[blockIdx.x * block_size + threadIdx.x];
  for (int edge = search.first_edge[vertex]; edge < search.first_edge[vertex + 1]; ++edge)
    visit(search, edge);
}

__global__ void warp_per_vertex(Search search) {
  const int vertex = search.frontier[(blockIdx.x * block_size + threadIdx.x) / 32];
  const int end = search.first_edge[vertex + 1];
  for (int edge = search.first_edge[vertex] + threadIdx.x % 32; edge < end; edge += 32)
    visit(search, edge);
}

constexpr int largest_degree = 16;

__global__ void queue_per_block(Search search) {
  __shared__ int queue[block_size * largest_degree], size, start;
  if (threadIdx.x == 0) size = 0;
  __syncthreads();  // The queue must be empty before anyone adds to it.
  const int vertex = search.frontier[blockIdx.x * block_size + threadIdx.x];
  const int end = search.first_edge[vertex + 1];
  for (int edge = search.first_edge[vertex]; edge < end; ++edge) {
    const int target = search.targets[edge];
    if (atomicExch(&search.visited[target], 1) == 0) queue[atomicAdd(&size, 1)] = target;
  }
  __syncthreads();  // The size is final only when every thread has added its vertices.
  if (threadIdx.x == 0) start = atomicAdd(search.next_size, size);
  __syncthreads();  // Every thread needs the start.
  for (int i = threadIdx.x; i < size; i += block_size) search.next[start + i] = queue[i];
}

int main() {
  int edges = 0;
  const int* first_edge = generated<int>(vertices + 1, [&](std::size_t) {
    const int first = edges;
    edges += 1 + static_cast<int>(random_below(largest_degree));
    return first;
  });
  const int* targets = uniform<int>(edges, vertices);
  const int* frontier = generated<int>(
      frontier_size, [](std::size_t i) { return i * 40503 % frontier_size * spacing; });
  const auto fresh_search = [&] {
    int* visited = generated<int>(vertices, [](std::size_t i) { return i % spacing == 0; });
    return Search{first_edge, targets, frontier, visited, zeros<int>(vertices), zeros<int>(1)};
  };
  thread_per_vertex<<<frontier_size / block_size, block_size>>>(fresh_search());
  warp_per_vertex<<<frontier_size * 32 / block_size, block_size>>>(fresh_search());
  queue_per_block<<<frontier_size / block_size, block_size>>>(fresh_search());
  return finish();
}
