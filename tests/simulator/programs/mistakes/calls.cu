// Launches and calls that fail while nobody looks, or that are wrong on their face.
#include "support/buffers.hpp"
#include "support/cases.hpp"

namespace {

constexpr int count = 2048;
constexpr std::size_t bytes = count * sizeof(int);

__global__ void __launch_bounds__(512) fill(int* values, int size) {
  const int i = global_index() + threadIdx.y * blockDim.x;
  if (i < size) values[i] = 1;
}

}  // namespace

// The grid and the block are swapped.
MISTAKE(grid_and_block_swapped, "bad-launch") {
  Ints values = zeros(count);
  fill<<<fixed ? count : 1, fixed ? 1 : count>>>(values.data(), count);  // FAULT
  return all_are(values, 1);
}

// The number of blocks is rounded down, to none.
MISTAKE(grid_of_no_blocks, "bad-launch") {
  Ints values = zeros(100);
  fill<<<(fixed ? 100 + 255 : 100) / 256, 256>>>(values.data(), 100);  // FAULT
  return all_are(values, 1);
}

// The launch asks for more shared memory than a kernel gets without opting in.
MISTAKE(too_much_shared_memory, "bad-launch") {
  Ints values = zeros(32);
  constexpr int shared_bytes = 60 * 1024;
  constexpr auto limit = cudaFuncAttributeMaxDynamicSharedMemorySize;
  if (fixed) CUDA_CHECK(cudaFuncSetAttribute(fill, limit, shared_bytes));
  fill<<<1, 32, shared_bytes>>>(values.data(), 32);  // FAULT
  return all_are(values, 1);
}

// The block is larger than the kernel's launch bounds. Waiting does not fetch a launch's error.
MISTAKE(block_over_launch_bounds, "bad-launch") {
  Ints values = zeros(512);
  fill<<<1, fixed ? 512 : 1024>>>(values.data(), 512);  // FAULT
  CUDA_CHECK(cudaDeviceSynchronize());
  return all_are(values, 1);
}

// The error is fetched before the launch, and not after it.
MISTAKE(error_fetched_too_early, "bad-launch") {
  Ints values = zeros(32);
  CUDA_CHECK(cudaGetLastError());
  fill<<<dim3(1, fixed ? 1 : 70000), 32>>>(values.data(), 32);  // FAULT
  return all_are(values, 1);
}

// A cooperative launch is too large to be resident, and its status is dropped.
MISTAKE(cooperative_grid_too_large, "bad-launch") {
  Ints values = zeros(64);
  int* pointer = values.data();
  int size = 64;
  void* arguments[] = {&pointer, &size};
  void* const kernel = reinterpret_cast<void*>(fill);
  cudaLaunchCooperativeKernel(kernel, fixed ? 2 : 100000, 32, arguments);  // FAULT
  return all_are(values, 1);
}

// The direction of a copy is the wrong way round.
MISTAKE(wrong_direction, "bad-api-call") {
  Ints values = zeros(count);
  const std::vector<int> host(count, 1);
  const cudaMemcpyKind kind = fixed ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
  cudaMemcpy(values.data(), host.data(), bytes, kind);  // FAULT
  return all_are(values, 1);
}

// A copy is larger than its device buffer, whose size was given in elements.
MISTAKE(copy_larger_than_buffer, "bad-api-call") {
  Ints values = zeros(fixed ? count : count / 4);
  const std::vector<int> host(count, 1);
  cudaMemcpy(values.data(), host.data(), bytes, cudaMemcpyHostToDevice);  // FAULT
  return all_are(values, 1);
}

// A copy is given the address of the pointer.
MISTAKE(address_of_pointer, "bad-api-call") {
  Ints total = zeros(1);
  int* pointer = total.data();
  const int one = 1;
  void* const target = fixed ? static_cast<void*>(pointer) : &pointer;
  cudaMemcpy(target, &one, sizeof one, cudaMemcpyHostToDevice);  // FAULT
  return element(total) == 1;
}

// After a swap of pointers, one buffer is freed twice.
MISTAKE(freed_twice, "bad-api-call") {
  int* current = nullptr;
  int* next = nullptr;
  CUDA_CHECK(cudaMalloc(&current, bytes));
  CUDA_CHECK(cudaMalloc(&next, bytes));
  if (fixed) std::swap(current, next);
  if (!fixed) current = next;
  cudaFree(current);
  cudaFree(next);  // FAULT
  return !fixed || cudaGetLastError() == cudaSuccess;
}

// Pinned memory is given to cudaFree.
MISTAKE(wrong_free, "bad-api-call") {
  int* pinned = nullptr;
  CUDA_CHECK(cudaMallocHost(&pinned, bytes));
  if (fixed) cudaFreeHost(pinned);
  if (!fixed) cudaFree(pinned);  // FAULT
  return !fixed || cudaGetLastError() == cudaSuccess;
}

// cudaMemset is used on ordinary host memory.
MISTAKE(memset_of_host_memory, "bad-api-call") {
  std::vector<int> host(count, 1);
  Ints device = upload(host);
  cudaMemset(fixed ? device.data() : host.data(), 0, bytes);  // FAULT
  return all_are(device, 0);
}

// The pitch and the width of a copy are swapped.
MISTAKE(pitch_and_width_swapped, "bad-api-call") {
  Ints image = zeros(64);
  const std::vector<int> host(16, 1);
  const std::size_t pitch = fixed ? 64 : 16, width = fixed ? 16 : 64;
  cudaMemcpy2D(image.data(), pitch, host.data(), 16, width, 4, cudaMemcpyHostToDevice);  // FAULT
  return holds(image, [](int i) { return i % 16 < 4; });
}

// A symbol is named by its address.
__constant__ int scale;

MISTAKE(address_of_symbol, "bad-api-call") {
  const int two = 2;
  int found = 0;
  if (fixed) cudaMemcpyToSymbol(scale, &two, sizeof two);
  if (!fixed) cudaMemcpyToSymbol(&scale, &two, sizeof two);  // FAULT
  CUDA_CHECK(cudaMemcpyFromSymbol(&found, scale, sizeof found));
  return found == 2;
}

// A time is asked for before its second event has happened, and the status is dropped.
MISTAKE(time_of_unfinished_event, "bad-api-call") {
  Ints values(count);
  cudaEvent_t start = nullptr, stop = nullptr;
  float milliseconds = -1;
  CUDA_CHECK(cudaEventCreate(&start));
  CUDA_CHECK(cudaEventCreate(&stop));
  CUDA_CHECK(cudaEventRecord(start));
  fill<<<count / 256, 256>>>(values.data(), count);
  CUDA_CHECK(cudaEventRecord(stop));
  if (fixed) CUDA_CHECK(cudaEventSynchronize(stop));
  cudaEventElapsedTime(&milliseconds, start, stop);  // FAULT
  CUDA_CHECK(cudaEventDestroy(start));
  CUDA_CHECK(cudaEventDestroy(stop));
  return milliseconds >= 0;
}

// A stream is used after it was destroyed.
MISTAKE(destroyed_stream, "bad-api-call") {
  Ints values = counting(count);
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreate(&stream));
  if (!fixed) CUDA_CHECK(cudaStreamDestroy(stream));
  cudaMemsetAsync(values.data(), 0, bytes, stream);  // FAULT
  if (fixed) CUDA_CHECK(cudaStreamDestroy(stream));
  return all_are(values, 0);
}

// A size overflows an int, so the allocation is huge. The program goes on with a null pointer.
MISTAKE(huge_allocation, "bad-api-call") {
  volatile int side = fixed ? 32 : 50000;
  int* values = nullptr;
  int first = 0;
  const int cells = static_cast<int>(static_cast<unsigned>(side) * side);
  cudaMalloc(&values, cells * sizeof(int));  // FAULT
  fill<<<1, 32>>>(values, 32);
  CUDA_CHECK(cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(values));
  return first == 1;
}

// The first device is taken to be number 1.
MISTAKE(device_counted_from_one, "bad-api-call") {
  cudaDeviceProp card{};
  cudaGetDeviceProperties(&card, fixed ? 0 : 1);  // FAULT
  return card.warpSize == 32;
}

// The status of a copy in the wrong direction is kept, and never looked at.
MISTAKE(status_kept_but_ignored, "bad-api-call") {
  Ints values = zeros(8);
  const std::vector<int> host(8, 1);
  const cudaMemcpyKind kind = fixed ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
  [[maybe_unused]] cudaError_t status = cudaMemcpy(values.data(), host.data(), 32, kind);  // FAULT
  return all_are(values, 1);
}

// An array is shifted by a copy whose source and target overlap.
MISTAKE(overlapping_copy, "bad-api-call") {
  Ints values = counting(count), other(count);
  Ints& shifted = fixed ? other : values;
  cudaMemcpy(shifted.data(), values.data() + 1, bytes / 2, cudaMemcpyDeviceToDevice);  // FAULT
  return element(shifted, 5) == 6;
}

// The status of a wrong call is cast away.
MISTAKE(status_cast_away, "bad-api-call") {
  Ints values = counting(count);
  (void)cudaMemset(values.data(), 0, fixed ? bytes : 4 * bytes);  // FAULT
  return all_are(values, 0);
}

// Pinned memory is given back to the C library.
MISTAKE(pinned_given_to_free, "bad-api-call") {
  int* values = nullptr;
  CUDA_CHECK(cudaMallocHost(&values, 32));
  if (fixed) return cudaFreeHost(values) == cudaSuccess;
  free(values);  // FAULT
  return true;
}

// The reset has freed the buffer already.
MISTAKE(free_after_reset, "bad-api-call") {
  int* values = nullptr;
  CUDA_CHECK(cudaMalloc(&values, 32));
  if (!fixed) CUDA_CHECK(cudaDeviceReset());
  cudaFree(values);  // FAULT
  return true;
}

// The two events are in different streams, and the host waits for only one.
MISTAKE(time_across_streams, "bad-api-call") {
  Stream streams[2];
  cudaEvent_t events[2];
  for (int i = 0; i < 2; ++i) {
    CUDA_CHECK(cudaEventCreate(&events[i]));
    CUDA_CHECK(cudaEventRecord(events[i], streams[i].get()));
  }
  for (int i = fixed ? 0 : 1; i < 2; ++i) CUDA_CHECK(cudaEventSynchronize(events[i]));
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, events[0], events[1]);  // FAULT
  for (const cudaEvent_t event : events) CUDA_CHECK(cudaEventDestroy(event));
  return true;
}
