// Accesses that are out of bounds or misaligned.
#include "support/buffers.hpp"
#include "support/cases.hpp"

// The guard lets one thread too many through.
template <bool fixed>
__global__ void fill_guarded(int* values, int count) {
  const int i = global_index();
  if (fixed ? i < count : i <= count) values[i] = 1;  // FAULT
}

MISTAKE(guard_off_by_one, "out-of-bounds") {
  Ints values(100);
  fill_guarded<fixed><<<2, 64>>>(values.data(), 100);
  return all_are(values, 1);
}

// The first thread reads its left neighbour.
template <bool fixed>
__global__ void differences(const int* values, int* out) {
  const int i = threadIdx.x;
  out[i] = fixed && i == 0 ? 1 : values[i] - values[i - 1];  // FAULT
}

MISTAKE(before_the_start, "out-of-bounds") {
  Ints values = counting(32), out(32);
  differences<fixed><<<1, 32>>>(values.data(), out.data());
  return all_are(out, 1);
}

// A shared array is smaller than the block, and the overrun lands in its neighbour.
template <int size>
__global__ void stage(int* out) {
  __shared__ int first[size], second[64];
  first[threadIdx.x] = 1;  // FAULT
  second[threadIdx.x] = 2;
  __syncthreads();
  out[threadIdx.x] = first[threadIdx.x ^ 1] + second[threadIdx.x ^ 1];
}

MISTAKE(shared_array_too_small, "out-of-bounds") {
  Ints out(64);
  stage<fixed ? 64 : 32><<<1, 64>>>(out.data());
  return all_are(out, 3);
}

// The size of dynamic shared memory is given in elements.
__global__ void stage_dynamically(int* out) {
  extern __shared__ int tile[];
  tile[threadIdx.x] = 1;  // FAULT
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x ^ 1];
}

MISTAKE(dynamic_size_in_elements, "out-of-bounds") {
  Ints out(64);
  stage_dynamically<<<1, 64, fixed ? 64 * sizeof(int) : 64>>>(out.data());
  return all_are(out, 1);
}

// A shared tile is indexed by the thread's place in the grid.
template <bool fixed>
__global__ void stage_by_block(int* out) {
  __shared__ int tile[32];
  tile[fixed ? threadIdx.x : global_index()] = 1;  // FAULT
  __syncthreads();
  out[global_index()] = tile[threadIdx.x];
}

MISTAKE(global_index_in_tile, "out-of-bounds") {
  Ints out(64);
  stage_by_block<fixed><<<2, 32>>>(out.data());
  return all_are(out, 1);
}

// A loop runs past the end of a thread's own array.
__global__ void use_window(int length, int* out) {
  int window[8];
  for (int k = 0; k < length; ++k) window[k] = k;  // FAULT
  out[threadIdx.x] = window[threadIdx.x % 8];
}

MISTAKE(local_array_overrun, "out-of-bounds") {
  Ints out(32);
  use_window<<<1, 32>>>(fixed ? 8 : 12, out.data());
  return holds(out, [](int i) { return i % 8; });
}

// A filter in constant memory is read one tap too far.
__constant__ int taps[3] = {1, 2, 1};

__global__ void add_taps(int length, int* out) {
  for (int k = 0; k < length; ++k) out[threadIdx.x] += taps[k];  // FAULT
}

MISTAKE(constant_array_overrun, "out-of-bounds") {
  Ints out = zeros(32);
  add_taps<<<1, 32>>>(fixed ? 3 : 4, out.data());
  return all_are(out, 4);
}

// A pitch is in bytes, but is used as a number of elements.
template <bool fixed>
__global__ void fill_rows(int* image, std::size_t pitch) {
  image[blockIdx.x * (fixed ? pitch / sizeof(int) : pitch) + threadIdx.x] = 1;  // FAULT
}

MISTAKE(pitch_in_elements, "out-of-bounds") {
  int* image = nullptr;
  std::size_t pitch = 0;
  int corner = 0;
  CUDA_CHECK(cudaMallocPitch(&image, &pitch, 10 * sizeof(int), 8));
  fill_rows<fixed><<<8, 10>>>(image, pitch);
  CUDA_CHECK(cudaMemcpy(&corner, image + 7 * pitch / 4 + 9, 4, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(image));
  return corner == 1;
}

// The largest value falls into a bin after the last, of a `__device__` array.
__device__ int bins[10];

template <bool fixed>
__global__ void bin_percentages(int* before) {
  const int bin = fixed ? min(threadIdx.x / 10, 9U) : threadIdx.x / 10;
  atomicMax(before, atomicAdd(&bins[bin], 1));  // FAULT
}

MISTAKE(atomic_past_last_bin, "out-of-bounds") {
  Ints before = zeros(1);
  bin_percentages<fixed><<<1, 101>>>(before.data());
  return element(before) == 10;
}

// The last vector load is only partly inside the buffer.
__global__ void add_fours(const int4* groups, int* out) {
  const int4 group = groups[threadIdx.x];  // FAULT
  out[threadIdx.x] = group.x + group.y + group.z + group.w;
}

MISTAKE(vector_over_the_end, "out-of-bounds") {
  Ints values = zeros(fixed ? 32 : 30), out(8);
  add_fours<<<1, 8>>>(reinterpret_cast<int4*>(values.data()), out.data());
  return all_are(out, 0);
}

// Doubles follow an odd number of ints in dynamic shared memory.
__global__ void carve(int ints, int* out) {
  extern __shared__ double pool[];
  double* const weights = reinterpret_cast<double*>(reinterpret_cast<int*>(pool) + ints);
  weights[threadIdx.x] = 2;  // FAULT
  __syncthreads();
  out[threadIdx.x] = static_cast<int>(weights[threadIdx.x ^ 1]);
}

MISTAKE(doubles_after_ints, "misaligned") {
  Ints out(8);
  carve<<<1, 8, 128>>>(fixed ? 4 : 3, out.data());
  return all_are(out, 2);
}

// Pixels of three bytes are read as words.
__global__ void read_pixels(const char* image, int pixel_bytes, int* out) {
  out[threadIdx.x] = *reinterpret_cast<const int*>(image + pixel_bytes * threadIdx.x);  // FAULT
}

MISTAKE(word_at_any_byte, "misaligned") {
  Ints image = zeros(8), out(8);
  read_pixels<<<1, 8>>>(reinterpret_cast<char*>(image.data()), fixed ? 4 : 3, out.data());
  return all_are(out, 0);
}

// Rows are stored as vectors, though their width is not a multiple of four.
__global__ void clear_rows(int* matrix, int width) {
  reinterpret_cast<int4*>(matrix + threadIdx.x * width)[0] = make_int4(0, 0, 0, 0);  // FAULT
}

MISTAKE(vector_rows_of_odd_width, "misaligned") {
  Ints matrix = counting(fixed ? 16 : 24);
  clear_rows<<<1, 4>>>(matrix.data(), fixed ? 4 : 6);
  return all_are(matrix, 0);
}

// A 64-bit counter is placed just after one int.
__global__ void count_widely(int* counter) {
  atomicAdd(reinterpret_cast<unsigned long long*>(counter), 1);  // FAULT
}

MISTAKE(wide_atomic_after_int, "misaligned") {
  Ints words = zeros(4);
  count_widely<<<1, 32>>>(words.data() + (fixed ? 2 : 1));
  return element(words, 2) == 32;
}
