// Mistakes in host code: with its own arrays, with unwritten output, and with its clock.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <numeric>

#include "support/buffers.hpp"
#include "support/cases.hpp"

namespace {

__global__ void write_indices(int* values, int count) {
  if (global_index() < count) values[global_index()] = global_index();
}

}  // namespace

// The number of blocks is rounded down, so the last elements are never written.
MISTAKE(output_partly_unwritten, "uninitialized") {
  Ints values(1000);
  write_indices<<<fixed ? 4 : 1000 / 256, 256>>>(values.data(), 1000);
  const std::vector<int> host = download(values);
  return std::accumulate(host.begin(), host.end(), 0U) == sum_below(1000);  // FAULT
}

// The same, where the kernel writes straight to pinned memory.
MISTAKE(pinned_output_partly_unwritten, "uninitialized") {
  PinnedBuffer<int> values(100);
  write_indices<<<fixed ? 4 : 100 / 32, 32>>>(values.data(), 100);
  CUDA_CHECK(cudaDeviceSynchronize());
  return values.data()[99] == 99;  // FAULT
}

// New pinned memory is taken for zeros.
__global__ void add_one(int* values) { values[threadIdx.x] += 1; }  // FAULT

MISTAKE(pinned_memory_not_zeroed, "uninitialized") {
  PinnedBuffer<int> start(8);
  for (int i = 0; i < (fixed ? 8 : 6); ++i) start.data()[i] = 0;
  Ints values(8);
  values.copy_from(start.data());
  add_one<<<1, 8>>>(values.data());
  return all_are(values, 1);
}

// The host's block was given a count in place of a size.
MISTAKE(copy_runs_off_the_heap, "out-of-bounds") {
  const Ints values = counting(100);
  int* const host = static_cast<int*>(std::malloc(fixed ? 100 * sizeof(int) : 100));
  CUDA_CHECK(cudaMemcpy(host, values.data(), 100 * sizeof(int), cudaMemcpyDeviceToHost));  // FAULT
  const int last = host[99];
  std::free(host);
  return last == 99;
}

// The second half of a vector is copied from one element too far on.
MISTAKE(copy_reads_past_a_vector, "out-of-bounds") {
  const std::vector<int> host(100, 1);
  Ints values(50);
  values.copy_from(&host[fixed ? 50 : 51]);  // FAULT
  return all_are(values, 1);
}

// An array on the stack is one element too short.
MISTAKE(copy_runs_off_the_stack, "out-of-bounds") {
  const Ints values = counting(16);
  int host[fixed ? 16 : 15];
  values.copy_to(host);  // FAULT
  return host[14] == 14;
}

// A pitched copy has more rows than a static array.
MISTAKE(copy_runs_off_a_static_array, "out-of-bounds") {
  const Ints values = counting(32);
  static int host[3][8];
  const int rows = fixed ? 3 : 4;
  CUDA_CHECK(cudaMemcpy2D(host, 32, values.data(), 32, 32, rows, cudaMemcpyDefault));  // FAULT
  return host[2][7] == 23;
}

// The copy goes to the pointer itself, and not to where it points.
MISTAKE(copy_to_address_of_pointer, "out-of-bounds") {
  const Ints values = counting(16);
  std::vector<int> host(16);
  int* start = host.data();
  void* const target = fixed ? static_cast<void*>(start) : &start;
  CUDA_CHECK(cudaMemcpy(target, values.data(), 64, cudaMemcpyDefault));  // FAULT
  return host[15] == 15;
}

// The host fills a __constant__ table through a pointer, of which nvcc gives no warning.
__constant__ int weights[4];

__global__ void copy_weights(int* values) { values[threadIdx.x] = weights[threadIdx.x]; }

MISTAKE(host_writes_device_variable, "bad-pointer") {
  int own[4];
  int* table = fixed ? own : weights;
  for (int i = 0; i < 4; ++i) table[i] = 5;  // FAULT
  if (fixed) CUDA_CHECK(cudaMemcpyToSymbol(weights, own, sizeof own));
  Ints values(4);
  copy_weights<<<1, 4>>>(values.data());
  return all_are(values, 5);
}

// The host reads a kernel's result from its own placeholder.
__device__ int results[2];

__global__ void set_result() { results[1] = 3; }

MISTAKE(host_reads_device_variable, "bad-pointer") {
  set_result<<<1, 1>>>();
  int own[2];
  CUDA_CHECK(cudaMemcpyFromSymbol(own, results, sizeof own));
  const int* const found = fixed ? own : results;
  return found[1] == 3;  // FAULT
}

// The clock is stopped straight after the launch.
WARNING(clock_stopped_before_wait, "missing-host-sync") {
  Ints values(32);
  const auto start = std::chrono::steady_clock::now();
  write_indices<<<1, 32>>>(values.data(), 32);
  if (fixed) CUDA_CHECK(cudaDeviceSynchronize());
  return std::chrono::steady_clock::now() >= start;  // FAULT
}

// CUDA does not promise that an asynchronous copy to pageable memory is over when it returns.
WARNING(pageable_target_used_before_wait, "missing-host-sync") {
  const Ints values = counting(8);
  const Stream stream;
  int host[8] = {};
  CUDA_CHECK(
      cudaMemcpyAsync(host, values.data(), sizeof host, cudaMemcpyDeviceToHost, stream.get()));
  if (fixed) CUDA_CHECK(cudaStreamSynchronize(stream.get()));
  return host[7] == 7;  // FAULT
}

// Unwritten output is compared by a library's function.
MISTAKE(unwritten_output_compared, "uninitialized") {
  Ints values(100);
  write_indices<<<fixed ? 4 : 100 / 32, 32>>>(values.data(), 100);
  std::vector<int> expected(100);
  std::iota(expected.begin(), expected.end(), 0);
  return download(values) == expected;  // FAULT
}

// It is saved to a file.
MISTAKE(unwritten_output_saved, "uninitialized") {
  Ints values(100);
  write_indices<<<fixed ? 2 : 100 / 64, 64>>>(values.data(), 100);
  const std::vector<int> host = download(values);
  std::FILE* const file = std::fopen("/dev/null", "w");
  const std::size_t saved = std::fwrite(host.data(), sizeof(int), 100, file);  // FAULT
  return std::fclose(file) == 0 && saved == 100;
}
