// Right programs that load, copy or compute with memory that nothing wrote.
#include "support/buffers.hpp"
#include "support/cases.hpp"

// The tile's rim is never written. It is loaded and added up, but those sums are not kept.
__global__ void blur_inside(int* out) {
  __shared__ volatile int tile[34];
  const int t = threadIdx.x + 1;
  tile[t] = 1;
  __syncthreads();  // The inner cells are in place.
  const int sum = tile[t - 1] + tile[t] + tile[t + 1];
  out[t - 1] = t == 1 || t == 32 ? 3 : sum;
}

RIGHT(halo_computed_and_dropped) {
  Ints out(32);
  blur_inside<<<1, 32>>>(out.data());
  return all_are(out, 3);
}

// Several steps in one tile: garbage creeps in from the rim, a cell a step, and stops short.
__global__ void step_in_tile(int steps, float* out) {
  __shared__ float tile[2][66];
  const int t = threadIdx.x + 1;
  tile[0][t] = 1;
  for (int step = 0; step < steps; ++step) {
    __syncthreads();  // The last step is complete.
    const float* const from = tile[step % 2];
    tile[1 - step % 2][t] = fminf(from[t - 1] + from[t + 1], 100);
  }
  if (t > steps && t <= 64 - steps) out[t - steps - 1] = tile[steps % 2][t];
}

RIGHT(garbage_creeps_through_halo) {
  DeviceBuffer<float> out(56);
  step_in_tile<<<1, 64>>>(4, out.data());
  return holds(out, [](int) { return 16; });
}

// As above, with a division and a square root, whose code may branch on the garbage.
__global__ void normalise_inside(double* out) {
  __shared__ double tile[34], lengths[32];
  tile[threadIdx.x + 1] = 2;
  __syncthreads();  // The inner cells are in place.
  lengths[threadIdx.x] = 8 / sqrt(tile[threadIdx.x] + tile[threadIdx.x + 2]);
  __syncthreads();  // The lengths are in place.
  if (threadIdx.x < 30) out[threadIdx.x] = lengths[threadIdx.x + 1];
}

RIGHT(garbage_through_division) {
  DeviceBuffer<double> out(30);
  normalise_inside<<<1, 32>>>(out.data());
  return holds(out, [](int) { return 4; });
}

// A struct is copied whole, with its padding: through shared memory, and to the host.
struct alignas(16) Record {
  char tag;
  short rank;
  double weight;
};

__global__ void make_records(Record* records) {
  records[threadIdx.x].tag = 'a';
  records[threadIdx.x].rank = threadIdx.x;
  records[threadIdx.x].weight = 0.5;
}

__global__ void reverse_records(Record* records, int* ranks) {
  __shared__ Record tile[32];
  tile[threadIdx.x] = records[threadIdx.x];
  __syncthreads();  // The tile is full.
  Record record = tile[31 - threadIdx.x];
  if (record.tag == 'a') ++record.rank;
  records[threadIdx.x] = record;
  ranks[threadIdx.x] = record.rank;
}

RIGHT(struct_with_padding) {
  DeviceBuffer<Record> records(32);
  Ints ranks(32);
  Record host[32];
  make_records<<<1, 32>>>(records.data());
  reverse_records<<<1, 32>>>(records.data(), ranks.data());
  records.copy_to(host);
  return host[0].rank == 32 && host[0].weight == 0.5 && element(ranks, 31) == 1;
}

// Setting a bit-field loads its whole word, most of which nothing has written.
struct Cell {
  unsigned alive : 1;
  unsigned age : 6;
  unsigned spare : 25;
};

__global__ void make_cells(Cell* cells) {
  cells[threadIdx.x].alive = threadIdx.x % 2;
  cells[threadIdx.x].age = threadIdx.x;
}

__global__ void read_cells(const Cell* cells, int* ages) {
  if (cells[threadIdx.x].alive) ages[threadIdx.x / 2] = cells[threadIdx.x].age;
}

RIGHT(bit_fields) {
  DeviceBuffer<Cell> cells(32);
  Ints ages(16);
  Cell host[32];
  make_cells<<<1, 32>>>(cells.data());
  read_cells<<<1, 32>>>(cells.data(), ages.data());
  cells.copy_to(host);
  return host[9].age == 9 && holds(ages, [](int i) { return 2 * i + 1; });
}

// Each bit of an unwritten word is set or cleared in turn, until all are known.
__global__ void write_bits(int bits, volatile int* words) {
  for (int bit = 0; bit < bits; ++bit) {
    const int old = words[threadIdx.x];
    words[threadIdx.x] = bit % 2 == 0 ? old | 1U << bit : old & ~(1U << bit);
  }
}

RIGHT(word_written_bit_by_bit) {
  Ints words(8);
  write_bits<<<1, 8>>>(32, words.data());
  return all_are(words, 0x55555555);
}

// A vector is loaded and stored whole, though its fourth member was never set.
__global__ void make_points(float4* points) {
  points[threadIdx.x].x = 1;
  points[threadIdx.x].y = 2;
  points[threadIdx.x].z = 3;
}

__global__ void move_points(const float4* from, float4* to) {
  float4 point = from[threadIdx.x];
  point.x += point.y * point.z;
  to[threadIdx.x] = point;
}

RIGHT(unused_vector_member) {
  DeviceBuffer<float4> points(8), moved(8);
  float4 host[8];
  make_points<<<1, 8>>>(points.data());
  move_points<<<1, 8>>>(points.data(), moved.data());
  moved.copy_to(host);
  return host[7].x == 7;
}

// Three bytes of a pixel are written, and the pixel is read as one word.
__global__ void paint(unsigned char* image) {
  for (int channel = 0; channel < 3; ++channel) image[4 * threadIdx.x + channel] = channel + 1;
}

__global__ void brightness(const unsigned* pixels, int* out) {
  const unsigned pixel = pixels[threadIdx.x];
  out[threadIdx.x] = (pixel & 255) + (pixel >> 8 & 255) + (pixel >> 16 & 255);
}

RIGHT(unwritten_alpha) {
  DeviceBuffer<unsigned> pixels(32);
  Ints out(32);
  paint<<<1, 32>>>(reinterpret_cast<unsigned char*>(pixels.data()));
  brightness<<<1, 32>>>(pixels.data(), out.data());
  return all_are(out, 6);
}

// A list is copied back whole, though only its start was filled.
__global__ void keep_odd(int* length, int* list) {
  if (threadIdx.x % 2 == 1) list[atomicAdd(length, 1)] = 1;
}

RIGHT(list_with_spare_room) {
  Ints length = zeros(1), list(64);
  keep_odd<<<1, 64>>>(length.data(), list.data());
  return download(list)[element(length) - 1] == 1;
}

// A pitched image is copied with the gaps between its rows, on the device and to the host.
__global__ void number_rows(char* image, std::size_t pitch) {
  reinterpret_cast<int*>(image + blockIdx.x * pitch)[threadIdx.x] = blockIdx.x;
}

RIGHT(gaps_between_rows) {
  char* image = nullptr;
  std::size_t pitch = 0;
  CUDA_CHECK(cudaMallocPitch(&image, &pitch, 10 * sizeof(int), 5));
  Ints whole(5 * pitch / sizeof(int));
  int tight[5][10] = {};
  number_rows<<<5, 10>>>(image, pitch);
  CUDA_CHECK(cudaMemcpy(whole.data(), image, whole.bytes(), cudaMemcpyDeviceToDevice));
  CUDA_CHECK(cudaMemcpy2D(tight, 40, image, pitch, 40, 5, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(image));
  return tight[4][9] == 4 && element(whole, pitch / sizeof(int)) == 1;
}

// As in BLAS, the old output is used only if its factor is not zero. atomicExch needs none either.
__global__ void scale_and_add(float keep, float* out, int* words) {
  const float old = out[threadIdx.x];
  out[threadIdx.x] = keep == 0 ? 2 : 2 + keep * old;
  atomicExch(&words[threadIdx.x], 5);
}

RIGHT(old_value_not_needed) {
  DeviceBuffer<float> out(32);
  Ints words(32);
  scale_and_add<<<1, 32>>>(0, out.data(), words.data());
  return holds(out, [](int) { return 2; }) && all_are(words, 5);
}

// Garbage is computed into a scratch buffer, which is filled properly before anybody looks.
__global__ void double_all(int* values) { values[threadIdx.x] *= 2; }

RIGHT(warm_up_on_garbage) {
  Ints values(32);
  double_all<<<1, 32>>>(values.data());
  CUDA_CHECK(cudaMemset(values.data(), 1, values.bytes()));
  double_all<<<1, 32>>>(values.data());
  return all_are(values, 0x02020202);
}

// A `__device__` variable starts as zero, unlike memory from cudaMalloc.
__device__ int calls[32];

__global__ void count_call(int* out) { out[threadIdx.x] = ++calls[threadIdx.x]; }

RIGHT(variables_start_as_zero) {
  Ints out(32);
  count_call<<<1, 32>>>(out.data());
  return all_are(out, 1);
}

// Only lane 0 has a value to broadcast. The others pass in cells that nothing wrote.
__global__ void broadcast_first(int* out) {
  __shared__ int cells[32];
  if (threadIdx.x == 0) cells[0] = 7;
  __syncwarp();
  out[threadIdx.x] = __shfl_sync(all_lanes, cells[threadIdx.x], 0);
}

RIGHT(broadcast_among_garbage) {
  Ints out(32);
  broadcast_first<<<1, 32>>>(out.data());
  return all_are(out, 7);
}

// A test of garbage is joined to a guard that is false, and a vote's garbage bits are masked off.
__global__ void count_positive(int count, int* out) {
  __shared__ volatile int cells[32];
  if (threadIdx.x < count) cells[threadIdx.x] = 1;
  const int value = cells[threadIdx.x];
  if ((threadIdx.x < count) & (value > 0)) atomicAdd(&out[0], 1);
  out[1] = __popc(__ballot_sync(all_lanes, value > 0) & ((1U << count) - 1));
}

RIGHT(garbage_behind_a_guard) {
  Ints out = zeros(2);
  count_positive<<<1, 32>>>(20, out.data());
  return all_are(out, 20);
}

// Unwritten whole numbers are multiplied by zero, which does remove them.
__global__ void dot_padded(int count, int* out) {
  __shared__ int left[16], right[16];
  left[threadIdx.x] = threadIdx.x < count ? 2 : 0;
  if (threadIdx.x < count) right[threadIdx.x] = 3;
  __syncthreads();  // Both are as full as they get.
  int sum = 0;
  for (int k = 0; k < 16; ++k) sum += left[k] * right[k];
  out[threadIdx.x] = sum;
}

RIGHT(integer_times_zero) {
  Ints out(16);
  dot_padded<<<1, 16>>>(10, out.data());
  return all_are(out, 60);
}

// Life in a tile: the rim's cells are decided from garbage, by comparisons, and never used.
__global__ void live(int* out) {
  __shared__ unsigned char cells[34], next[32];
  cells[threadIdx.x + 1] = 1;
  __syncthreads();  // The inner cells are in place.
  const int around = cells[threadIdx.x] + cells[threadIdx.x + 2];
  next[threadIdx.x] = around == 2 || (around == 1 && cells[threadIdx.x + 1] != 0);
  __syncthreads();  // The results are in place.
  if (threadIdx.x < 30) out[threadIdx.x] = next[threadIdx.x + 1];
}

RIGHT(garbage_through_comparisons) {
  Ints out(30);
  live<<<1, 32>>>(out.data());
  return all_are(out, 1);
}

// Device math on garbage, whose library code branches, and whose result is dropped.
__global__ void shade_inside(float* out) {
  __shared__ float tile[34], shades[32];
  tile[threadIdx.x + 1] = 0;
  __syncthreads();  // The inner cells are in place.
  const float sum = tile[threadIdx.x] + tile[threadIdx.x + 2];
  shades[threadIdx.x] = sinf(sum) + powf(sum + 1, 2.5F) + logf(sum + 1);
  __syncthreads();  // The results are in place.
  if (threadIdx.x < 30) out[threadIdx.x] = shades[threadIdx.x + 1];
}

RIGHT(garbage_through_device_math) {
  DeviceBuffer<float> out(30);
  shade_inside<<<1, 32>>>(out.data());
  return holds(out, [](int) { return 1; });
}

// A list with spare room is copied out whole, and only its used part is read.
struct ShortList {
  int length;
  int items[31];
};

__global__ void make_list(ShortList* out) {
  __shared__ ShortList list;
  if (threadIdx.x == 0) list.length = blockDim.x;
  list.items[threadIdx.x] = 7;
  __syncthreads();  // Every item is in place.
  if (threadIdx.x == 0) *out = list;
}

RIGHT(large_struct_from_shared_memory) {
  DeviceBuffer<ShortList> out(1);
  make_list<<<1, 3>>>(out.data());
  ShortList list;
  out.copy_to(&list);
  return list.length == 3 && list.items[2] == 7;
}

// The idle lanes' keys are garbage, and their bits of the match are masked away.
__global__ void count_equal_keys(int* out, int count) {
  __shared__ volatile int keys[32];
  const int lane = threadIdx.x;
  if (lane < count) keys[lane] = lane % 2;
  const unsigned same = __match_any_sync(all_lanes, keys[lane]) & ((1U << count) - 1);
  if (lane < count) out[lane] = __popc(same);
}

RIGHT(match_with_idle_lanes) {
  Ints out(10);
  count_equal_keys<<<1, 32>>>(out.data(), 10);
  return all_are(out, 5);
}
