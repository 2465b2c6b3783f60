// Values from memory that nothing wrote, which reach the host, a branch or an address.
#include "support/buffers.hpp"
#include "support/cases.hpp"

// A product is accumulated into a result that was never cleared.
__global__ void accumulate(const int* values, int* sums) {
  for (int k = 0; k < 4; ++k) sums[threadIdx.x] += values[k];  // FAULT
}

MISTAKE(output_not_cleared, "uninitialized") {
  Ints values = counting(4), sums = fixed ? zeros(32) : Ints(32);
  accumulate<<<1, 32>>>(values.data(), sums.data());
  return all_are(sums, 6);
}

// The copy is given a number of elements, so three quarters of the input never arrive.
__global__ void double_into(const int* from, int* to) {
  to[threadIdx.x] = 2 * from[threadIdx.x];  // FAULT
}

MISTAKE(copy_counts_elements, "uninitialized") {
  const std::vector<int> host(32, 4);
  Ints values(32), out(32);
  CUDA_CHECK(cudaMemcpy(values.data(), host.data(), fixed ? 128 : 32, cudaMemcpyHostToDevice));
  double_into<<<1, 32>>>(values.data(), out.data());
  return all_are(out, 8);
}

// Shared bins are never cleared.
template <bool fixed>
__global__ void histogram(int* out) {
  __shared__ int bins[8];
  if (fixed && threadIdx.x < 8) bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[threadIdx.x % 8], 1);  // FAULT
  __syncthreads();
  if (threadIdx.x < 8) atomicAdd(&out[threadIdx.x], bins[threadIdx.x]);  // FAULT
}

MISTAKE(shared_bins_not_cleared, "uninitialized") {
  Ints bins = zeros(8);
  histogram<fixed><<<2, 64>>>(bins.data());
  return all_are(bins, 16);
}

// Threads past the end of the data leave their cells unwritten, and the tree adds those in.
template <bool fixed>
__global__ void sum_tree(const int* values, int count, int* total) {
  __shared__ int part[64];
  const int t = threadIdx.x;
  if (fixed || t < count) part[t] = t < count ? values[t] : 0;
  for (int half = 32; half > 0; half /= 2) {
    __syncthreads();
    if (t < half) part[t] += part[t + half];  // FAULT
  }
  if (t == 0) *total = part[0];
}

MISTAKE(tail_of_tree_unwritten, "uninitialized") {
  Ints values = counting(50), total(1);
  sum_tree<fixed><<<1, 64>>>(values.data(), 50, total.data());
  return element(total) == sum_below(50);
}

// One of the two halo cells is never loaded.
template <bool fixed>
__global__ void blur(float* out) {
  __shared__ float tile[34];
  const int t = threadIdx.x + 1;
  tile[t] = 1;
  if (t == 1) tile[0] = 1;
  if (fixed && t == 32) tile[33] = 1;
  __syncthreads();
  out[t - 1] = tile[t - 1] + tile[t] + tile[t + 1];  // FAULT
}

MISTAKE(halo_cell_missing, "uninitialized") {
  DeviceBuffer<float> out(32);
  blur<fixed><<<1, 32>>>(out.data());
  return holds(out, [](int) { return 3; });
}

// A branch depends on marks that were never cleared.
__global__ void visit(const int* visited, int* count) {
  if (visited[threadIdx.x] == 0) atomicAdd(count, 1);  // FAULT
}

MISTAKE(branch_on_unwritten, "uninitialized") {
  Ints visited = fixed ? zeros(32) : Ints(32), count = zeros(1);
  visit<<<1, 32>>>(visited.data(), count.data());
  return element(count) == 32;
}

// An address depends on indices that were never copied to the device.
__global__ void gather(const int* indices, const int* values, int* out) {
  out[threadIdx.x] = values[indices[threadIdx.x] & 31];  // FAULT
}

MISTAKE(address_from_unwritten, "uninitialized") {
  Ints indices = fixed ? counting(32) : Ints(32), values = counting(32), out(32);
  gather<<<1, 32>>>(indices.data(), values.data(), out.data());
  return holds(out, [](int i) { return i; });
}

// A step writes only the inner cells, and the next step reads the border of its output.
__global__ void step(const int* from, int* to) {
  const int i = threadIdx.x + 1;
  to[i] = from[i - 1] + from[i + 1];  // FAULT
}

MISTAKE(border_of_second_buffer, "uninitialized") {
  Ints first = zeros(34), second = fixed ? zeros(34) : Ints(34);
  step<<<1, 32>>>(first.data(), second.data());
  step<<<1, 32>>>(second.data(), first.data());
  return all_are(first, 0);
}

// Only the first block fills its table, as if shared memory were shared between blocks.
template <bool fixed>
__global__ void look_up(int* out) {
  __shared__ int table[32];
  if (fixed || blockIdx.x == 0) table[threadIdx.x] = 5;
  __syncthreads();
  out[global_index()] = table[31 - threadIdx.x] + 1;  // FAULT
}

MISTAKE(table_of_another_block, "uninitialized") {
  Ints out(80 * 32);
  look_up<fixed><<<80, 32>>>(out.data());
  return all_are(out, 6);
}

// The first warp adds up 32 partial sums, though the block has only four warps.
template <bool fixed>
__global__ void sum_of_warps(int* total) {
  __shared__ int of_warp[32];
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = 32;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  int value = !fixed || threadIdx.x < blockDim.x / 32 ? of_warp[threadIdx.x] : 0;  // FAULT
  for (int gap = 16; gap > 0; gap /= 2) value += __shfl_down_sync(all_lanes, value, gap);
  if (threadIdx.x == 0) *total = value;
}

MISTAKE(sums_of_absent_warps, "uninitialized") {
  Ints total(1);
  sum_of_warps<fixed><<<1, 128>>>(total.data());
  return element(total) == 128;
}

// A maximum starts from whatever cudaMalloc left.
__global__ void find_largest(int* largest) {
  atomicMax(largest, threadIdx.x);  // FAULT
}

MISTAKE(maximum_not_started, "uninitialized") {
  Ints largest = fixed ? zeros(1) : Ints(1);
  find_largest<<<1, 32>>>(largest.data());
  return element(largest) == 31;
}

// Unwritten cells are multiplied by zero, which does not remove a NaN.
template <bool fixed>
__global__ void dot_padded(int count, float* out) {
  __shared__ float left[16], right[16];
  left[threadIdx.x] = threadIdx.x < count ? 2 : 0;
  if (fixed || threadIdx.x < count) right[threadIdx.x] = 3;
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 16; ++k) sum += left[k] * right[k];  // FAULT
  out[threadIdx.x] = sum;
}

MISTAKE(float_times_zero, "uninitialized") {
  DeviceBuffer<float> out(16);
  dot_padded<fixed><<<1, 16>>>(10, out.data());
  return holds(out, [](int) { return 60; });
}

// One member is never set, and the result travels through another buffer on its way to the host.
struct Particle {
  int position;
  int speed;
};

template <bool fixed>
__global__ void place(Particle* particles) {
  particles[threadIdx.x].position = threadIdx.x;
  if (fixed) particles[threadIdx.x].speed = 1;
}

__global__ void advance(const Particle* particles, int* positions) {
  positions[threadIdx.x] = particles[threadIdx.x].position + particles[threadIdx.x].speed;  // FAULT
}

MISTAKE(member_never_set, "uninitialized") {
  DeviceBuffer<Particle> particles(32);
  Ints positions(32), saved(32);
  place<fixed><<<1, 32>>>(particles.data());
  advance<<<1, 32>>>(particles.data(), positions.data());
  CUDA_CHECK(cudaMemcpy(saved.data(), positions.data(), 128, cudaMemcpyDeviceToDevice));
  return holds(saved, [](int i) { return i + 1; });
}

// A new buffer is expected to hold what a freed one of the same size did.
__global__ void increment(int* values) {
  ++values[threadIdx.x];  // FAULT
}

MISTAKE(contents_of_freed_buffer, "uninitialized") {
  Ints values = zeros(32);
  if (!fixed) {
    values = Ints();
    values = Ints(32);
  }
  increment<<<1, 32>>>(values.data());
  return all_are(values, 1);
}

// Half of a tile is never loaded, and is only copied to the output.
template <bool fixed>
__global__ void reverse(int* values) {
  __shared__ int tile[64];
  if (fixed || threadIdx.x < 32) tile[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = tile[63 - threadIdx.x];  // FAULT
}

MISTAKE(half_a_tile_copied_out, "uninitialized") {
  Ints values = counting(64);
  reverse<fixed><<<1, 64>>>(values.data());
  return holds(values, [](int i) { return 63 - i; });
}

// A mask is filled by atomicOr, but one of its bits is never set or cleared.
__global__ void set_own_bit(int* mask) { atomicOr(mask, 1 << threadIdx.x); }  // FAULT

MISTAKE(mask_not_cleared, "uninitialized") {
  Ints mask(1);
  set_own_bit<<<1, fixed ? 32 : 31>>>(mask.data());
  return element(mask) == -1;
}
