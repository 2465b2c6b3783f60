// Finds the place of each query in a sorted table.
#include "../inputs.hpp"

constexpr int table_size = 1 << 22, n = 1 << 19, block_size = 512,
              stretch = table_size / block_size;

__device__ int place_of(int query, const int* table, int size) {
  int place = 0;
  for (int half = size / 2; half > 0; half /= 2)
    if (table[place + half] <= query) place += half;
  return place;
}

__global__ void random_queries(const int* table, const int* queries, int* places) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  places[i] = place_of(queries[i], table, table_size);
}

__global__ void sorted_queries(const int* table, const int* queries, int* places) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  places[i] = place_of(queries[i], table, table_size);
}

__global__ void index_in_shared(const int* table, const int* queries, int* places) {
  __shared__ int index[block_size];
  index[threadIdx.x] = table[threadIdx.x * stretch];
  __syncthreads();  // Every thread searches the whole index.
  for (int i = blockIdx.x * block_size + threadIdx.x; i < n; i += gridDim.x * block_size) {
    const int query = queries[i], first = place_of(query, index, block_size) * stretch;
    places[i] = first + place_of(query, table + first, stretch);
  }
}

int main() {
  int* table = generated<int>(table_size, [](std::size_t i) { return 3 * i; });
  int *queries = uniform<int>(n, 3 * table_size), *places = zeros<int>(n);
  int* sorted = generated<int>(n, [](std::size_t i) { return 3 * table_size / n * i; });
  random_queries<<<n / block_size, block_size>>>(table, queries, places);
  sorted_queries<<<n / block_size, block_size>>>(table, sorted, places);
  index_in_shared<<<256, block_size>>>(table, queries, places);
  return finish();
}
