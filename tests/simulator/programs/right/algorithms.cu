// The programs that a newcomer writes first.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/buffers.hpp"
#include "support/cases.hpp"

constexpr int tile_size = 16;

// A tiled matrix product, of a size that is no multiple of the tile.
__global__ void multiply(const int* left, const int* right, int size, int* product) {
  __shared__ float left_tile[tile_size][tile_size], right_tile[tile_size][tile_size];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * tile_size + y, column = blockIdx.x * tile_size + x;
  float sum = 0;
  for (int start = 0; start < size; start += tile_size) {
    left_tile[y][x] = row < size && start + x < size ? left[row * size + start + x] : 0;
    right_tile[y][x] = column < size && start + y < size ? right[(start + y) * size + column] : 0;
    __syncthreads();  // The tiles are full.
    for (int k = 0; k < tile_size; ++k) sum += left_tile[y][k] * right_tile[k][x];
    __syncthreads();  // The tiles have been read.
  }
  if (row < size && column < size) product[row * size + column] = static_cast<int>(sum);
}

RIGHT(tiled_matrix_product) {
  constexpr int size = 37;
  const std::vector<int> host = scattered(size * size, 10);
  Ints matrix = upload(host), product(size * size);
  multiply<<<dim3(3, 3), dim3(tile_size, tile_size)>>>(matrix.data(), matrix.data(), size,
                                                       product.data());
  return holds(product, [&](int i) {
    int sum = 0;
    for (int k = 0; k < size; ++k) sum += host[i / size * size + k] * host[k * size + i % size];
    return sum;
  });
}

// A transpose through a padded tile, whose cells beyond the matrix are never written.
__global__ void transpose(const int* from, int width, int height, int* to) {
  __shared__ int tile[32][33];
  const int left = blockIdx.x * 32, top = blockIdx.y * 32, x = threadIdx.x;
  for (int y = threadIdx.y; y < 32; y += blockDim.y) {
    if (left + x < width && top + y < height) tile[y][x] = from[(top + y) * width + left + x];
  }
  __syncthreads();  // The tile is full.
  for (int y = threadIdx.y; y < 32; y += blockDim.y) {
    if (top + x < height && left + y < width) to[(left + y) * height + top + x] = tile[x][y];
  }
}

RIGHT(tiled_transpose) {
  Ints matrix = counting(50 * 35), out(50 * 35);
  transpose<<<dim3(2, 2), dim3(32, 8)>>>(matrix.data(), 50, 35, out.data());
  return holds(out, [](int i) { return i % 35 * 50 + i / 35; });
}

// Blelloch's scan, up and down a tree, in two levels.
__global__ void scan_blocks(int* values, int* totals) {
  extern __shared__ int tree[];
  const int size = 2 * blockDim.x, t = threadIdx.x;
  int* const own = values + blockIdx.x * size;
  for (int i = t; i < size; i += blockDim.x) tree[i] = own[i];
  for (int gap = 1; gap < size; gap *= 2) {
    __syncthreads();  // The level below is complete.
    const int right = (t + 1) * 2 * gap - 1;
    if (right < size) tree[right] += tree[right - gap];
  }
  if (t == 0 && totals != nullptr) totals[blockIdx.x] = tree[size - 1];
  if (t == 0) tree[size - 1] = 0;
  for (int gap = size / 2; gap > 0; gap /= 2) {
    __syncthreads();  // The level above is complete.
    const int right = (t + 1) * 2 * gap - 1;
    if (right >= size) continue;
    const int left = tree[right - gap];
    tree[right - gap] = tree[right];
    tree[right] += left;
  }
  __syncthreads();  // The leaves are complete.
  for (int i = t; i < size; i += blockDim.x) own[i] = tree[i];
}

__global__ void add_offsets(int* values, const int* offsets) {
  values[global_index()] += offsets[blockIdx.x];
}

RIGHT(work_efficient_scan) {
  std::vector<int> host = scattered(8 * 128, 10);
  Ints values = upload(host), totals(8);
  scan_blocks<<<8, 64, 128 * sizeof(int)>>>(values.data(), totals.data());
  scan_blocks<<<1, 4, 8 * sizeof(int)>>>(totals.data(), nullptr);
  add_offsets<<<8, 128>>>(values.data(), totals.data());
  std::exclusive_scan(host.begin(), host.end(), host.begin(), 0);
  return download(values) == host;
}

// A histogram with bins of its own for each block.
__global__ void histogram(const int* __restrict__ values, int count, int* bins) {
  __shared__ int own[100];
  for (int bin = threadIdx.x; bin < 100; bin += blockDim.x) own[bin] = 0;
  __syncthreads();  // The bins are clear.
  for (int i = global_index(); i < count; i += gridDim.x * blockDim.x)
    atomicAdd(&own[values[i]], 1);
  __syncthreads();  // The bins are complete.
  for (int bin = threadIdx.x; bin < 100; bin += blockDim.x) atomicAdd(&bins[bin], own[bin]);
}

RIGHT(private_histogram) {
  const std::vector<int> host = scattered(3000, 100);
  Ints values = upload(host), bins = zeros(100);
  histogram<<<5, 64>>>(values.data(), 3000, bins.data());
  return holds(bins, [&](int bin) { return std::count(host.begin(), host.end(), bin); });
}

// A bitonic sort, in which each pair belongs to the thread of its lower index.
__global__ void bitonic_sort(int* values) {
  __shared__ int keys[256];
  const unsigned t = threadIdx.x;
  keys[t] = values[t];
  for (unsigned run = 2; run <= 256; run *= 2) {
    for (unsigned gap = run / 2; gap > 0; gap /= 2) {
      __syncthreads();  // The last round's swaps are done.
      const unsigned partner = t ^ gap;
      if (partner < t || (keys[t] > keys[partner]) != ((t & run) == 0)) continue;
      const int own = keys[t];
      keys[t] = keys[partner];
      keys[partner] = own;
    }
  }
  __syncthreads();  // So are the last of all.
  values[t] = keys[t];
}

RIGHT(bitonic_sorting) {
  std::vector<int> host = scattered(256, 1000);
  Ints values = upload(host);
  bitonic_sort<<<1, 256>>>(values.data());
  std::sort(host.begin(), host.end());
  return download(values) == host;
}

// Gravity between all pairs of bodies, a tile at a time.
__host__ __device__ float pull(float4 body, float4 other) {
  const float dx = other.x - body.x, dy = other.y - body.y;
  const float inverse = 1 / sqrtf(dx * dx + dy * dy + 0.01F);
  return other.w * dx * inverse * inverse * inverse;
}

__global__ void accelerate(const float4* bodies, float* out) {
  __shared__ float4 tile[32];
  float sum = 0;
  for (int start = 0; start < gridDim.x * 32; start += 32) {
    tile[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();  // The tile is full.
    for (const float4& other : tile) sum += pull(bodies[global_index()], other);
    __syncthreads();  // The tile has been read.
  }
  out[global_index()] = sum;
}

RIGHT(n_bodies) {
  float4 host[96];
  float found[96];
  for (int i = 0; i < 96; ++i) host[i] = make_float4(i % 10, i / 10, 0, 1 + i % 3);
  DeviceBuffer<float4> bodies(96);
  DeviceBuffer<float> out(96);
  bodies.copy_from(host);
  accelerate<<<3, 32>>>(bodies.data(), out.data());
  out.copy_to(found);
  int right = 0;
  for (int i = 0; i < 96; ++i) {
    float sum = 0;
    for (const float4& other : host) sum += pull(host[i], other);
    right += std::abs(found[i] - sum) < 1e-3F;
  }
  return right == 96;
}

// A convolution with a filter in constant memory and a tile with a halo.
__constant__ int filter[3][3];

__global__ void convolve(const int* image, int size, int* out) {
  __shared__ int tile[tile_size][tile_size];
  const int x = threadIdx.x, y = threadIdx.y;
  const int column = blockIdx.x * (tile_size - 2) + x - 1,
            row = blockIdx.y * (tile_size - 2) + y - 1;
  const bool is_inside = column >= 0 && column < size && row >= 0 && row < size;
  tile[y][x] = is_inside ? __ldg(&image[row * size + column]) : 0;
  __syncthreads();  // The tile is full.
  if (!is_inside || x == 0 || y == 0 || x == tile_size - 1 || y == tile_size - 1) return;
  int sum = 0;
  for (int k = 0; k < 9; ++k) sum += filter[k / 3][k % 3] * tile[y + k / 3 - 1][x + k % 3 - 1];
  out[row * size + column] = sum;
}

RIGHT(convolution) {
  const std::vector<int> host = scattered(30 * 30, 256), taps = scattered(9, 5);
  Ints image = upload(host), out(30 * 30);
  CUDA_CHECK(cudaMemcpyToSymbol(filter, taps.data(), sizeof filter));
  convolve<<<dim3(3, 3), dim3(tile_size, tile_size)>>>(image.data(), 30, out.data());
  return holds(out, [&](int i) {
    int sum = 0;
    for (int k = 0; k < 9; ++k) {
      const int row = i / 30 + k / 3 - 1, column = i % 30 + k % 3 - 1;
      if (row >= 0 && row < 30 && column >= 0 && column < 30)
        sum += taps[k] * host[row * 30 + column];
    }
    return sum;
  });
}

// Red cells read only black ones, so a relaxation may work in place.
__global__ void relax(int* cells, int count, int colour) {
  const int i = 2 * global_index() + 1 + colour;
  if (i < count - 1) cells[i] = (cells[i - 1] + cells[i + 1]) / 2;
}

RIGHT(red_black_relaxation) {
  std::vector<int> host = scattered(200, 1000);
  Ints cells = upload(host);
  for (int sweep = 0; sweep < 6; ++sweep) {
    relax<<<4, 32>>>(cells.data(), 200, sweep % 2);
    for (int i = 1 + sweep % 2; i < 199; i += 2) host[i] = (host[i - 1] + host[i + 1]) / 2;
  }
  return download(cells) == host;
}

// A breadth-first search of a binary tree, which the host repeats until the frontier is empty.
__global__ void expand(const int* frontier, int size, int* depths, int depth, int* next,
                       int* added) {
  if (global_index() >= size) return;
  const int node = frontier[global_index()];
  for (const int neighbour : {node / 2, 2 * node, 2 * node + 1}) {
    if (neighbour < 1 || neighbour >= 128 || atomicCAS(&depths[neighbour], 0, depth) != 0) continue;
    next[atomicAdd(added, 1)] = neighbour;
  }
}

RIGHT(breadth_first_search) {
  std::vector<int> start(128);
  start[1] = 1;
  Ints depths = upload(start), frontier = upload(std::vector<int>(128, 1)), next(128);
  for (int size = 1, depth = 2; size > 0; ++depth) {
    Ints added = zeros(1);
    expand<<<2, 32>>>(frontier.data(), size, depths.data(), depth, next.data(), added.data());
    size = element(added);
    std::swap(frontier, next);
  }
  return holds(depths, [](int node) { return node == 0 ? 0 : std::ilogb(node) + 1; });
}

// A softmax of each row by one warp, with fast device math.
__global__ void softmax(const int* scores, float* out) {
  const float score = scores[global_index()];
  float largest = score;
  for (int gap = 16; gap > 0; gap /= 2)
    largest = fmaxf(largest, __shfl_xor_sync(all_lanes, largest, gap));
  const float weight = __expf(score - largest);
  float sum = weight;
  for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_xor_sync(all_lanes, sum, gap);
  out[global_index()] = __fdividef(weight, sum);
}

RIGHT(row_softmax) {
  Ints scores = counting(64);
  DeviceBuffer<float> out(64);
  float found[64];
  softmax<<<2, 32>>>(scores.data(), out.data());
  out.copy_to(found);
  return std::abs(found[63] - (1 - std::exp(-1.0F))) < 1e-5F;
}
