// Programs with managed memory. They run on the simulator only.
#include "support/buffers.hpp"
#include "support/cases.hpp"

namespace {

constexpr int count = 64;
constexpr std::size_t bytes = count * sizeof(int);

__global__ void add(int* values, int amount) {
  values[threadIdx.x] += amount;  // FAULT
}

int* managed_counting() {
  int* values = nullptr;
  CUDA_CHECK(cudaMallocManaged(&values, bytes));
  for (int i = 0; i < count; ++i) values[i] = i;
  return values;
}

}  // namespace

// The host and the device take turns with one array.
RIGHT(taking_turns) {
  int* const values = managed_counting();
  for (int round = 0; round < 3; ++round) {
    add<<<1, count>>>(values, 1);
    CUDA_CHECK(cudaDeviceSynchronize());
    values[0] *= 2;
  }
  const bool is_right = values[0] == 14 && values[9] == 12;
  CUDA_CHECK(cudaFree(values));
  return is_right;
}

// Advice and prefetches change where the data is, and not what it is.
RIGHT(prefetch_and_advice) {
  int* const values = managed_counting();
  Stream stream;
#if CUDART_VERSION >= 13000
  const cudaMemLocation device{cudaMemLocationTypeDevice, 0}, host{cudaMemLocationTypeHost, 0};
  const auto prefetch = [&](auto to) {
    return cudaMemPrefetchAsync(values, bytes, to, 0, stream.get());
  };
#else
  const int device = 0, host = cudaCpuDeviceId;
  const auto prefetch = [&](auto to) {
    return cudaMemPrefetchAsync(values, bytes, to, stream.get());
  };
#endif
  CUDA_CHECK(cudaMemAdvise(values, bytes, cudaMemAdviseSetPreferredLocation, device));
  CUDA_CHECK(prefetch(device));
  add<<<1, count, 0, stream.get()>>>(values, 1);
  CUDA_CHECK(prefetch(host));
  stream.synchronize();
  const bool is_right = values[9] == 10;
  CUDA_CHECK(cudaFree(values));
  return is_right;
}

// The host works on one half of an array while a kernel has the other.
RIGHT(host_and_device_side_by_side) {
  int* const values = managed_counting();
  add<<<1, count / 2>>>(values, 1);
  for (int i = count / 2; i < count; ++i) ++values[i];
  CUDA_CHECK(cudaDeviceSynchronize());
  const bool is_right = values[0] == 1 && values[count - 1] == count;
  CUDA_CHECK(cudaFree(values));
  return is_right;
}

// An array is attached to one stream, and is copied and cleared like any other.
RIGHT(attached_to_a_stream) {
  int* const values = managed_counting();
  Ints copy(count);
  Stream stream;
  CUDA_CHECK(cudaStreamAttachMemAsync(stream.get(), values));
  add<<<1, count, 0, stream.get()>>>(values, 1);
  CUDA_CHECK(cudaMemcpyAsync(copy.data(), values, bytes, cudaMemcpyDefault, stream.get()));
  CUDA_CHECK(cudaMemsetAsync(values, 0, bytes, stream.get()));
  stream.synchronize();
  const bool is_clear = values[9] == 0;
  CUDA_CHECK(cudaFree(values));
  return is_clear && element(copy, 9) == 10;
}

// `__managed__` variables, one of which points to managed memory, are used by both sides.
__managed__ int total = 5;
__managed__ int* addends;

__global__ void add_to_total() { atomicAdd(&total, addends[threadIdx.x]); }

RIGHT(managed_variables) {
  addends = managed_counting();
  total *= 2;
  add_to_total<<<1, count>>>();
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaFree(addends));
  return total == 10 + sum_below(count);
}

// The host reads a kernel's result without waiting for it.
MISTAKE(result_read_early, "missing-host-sync") {
  int* const values = managed_counting();
  add<<<1, count>>>(values, 1);
  if (fixed) CUDA_CHECK(cudaDeviceSynchronize());
  const int found = values[9];  // FAULT
  CUDA_CHECK(cudaFree(values));
  return found == 10;
}

// A kernel has more threads than the array has elements.
MISTAKE(managed_overrun, "out-of-bounds") {
  int* const values = managed_counting();
  add<<<1, fixed ? count : count + 1>>>(values, 1);
  CUDA_CHECK(cudaDeviceSynchronize());
  const int found = values[9];
  CUDA_CHECK(cudaFree(values));
  return found == 10;
}

// Half of a tile is never loaded, and is copied to managed memory as it is.
__global__ void reverse(int* values, int loaded) {
  __shared__ int tile[count];
  if (threadIdx.x < loaded) tile[threadIdx.x] = values[threadIdx.x];
  __syncthreads();                                      // The tile is in place.
  values[threadIdx.x] = tile[count - 1 - threadIdx.x];  // FAULT
}

MISTAKE(garbage_copied_to_managed, "uninitialized") {
  int* const values = managed_counting();
  reverse<<<1, count>>>(values, fixed ? count : count / 2);
  CUDA_CHECK(cudaDeviceSynchronize());
  const int found = values[0];
  CUDA_CHECK(cudaFree(values));
  return found == count - 1;
}

// The host and the device both count with atomics that are system-wide.
__global__ void vote(int* tally) { atomicAdd_system(tally, 1); }

RIGHT(host_and_device_atomics) {
  int* const values = managed_counting();
  vote<<<2, 32>>>(values);
  __atomic_fetch_add(values, 100, __ATOMIC_SEQ_CST);
  CUDA_CHECK(cudaDeviceSynchronize());
  const int found = values[0];
  CUDA_CHECK(cudaFree(values));
  return found == 164;
}

// The device's update is not atomic for the host.
MISTAKE(host_atomic_beside_plain_update, "missing-host-sync") {
  int* const values = managed_counting();
  add<<<1, count>>>(values, 1);
  if (fixed) CUDA_CHECK(cudaDeviceSynchronize());
  __atomic_fetch_add(values, 100, __ATOMIC_SEQ_CST);  // FAULT
  return cudaFree(values) == cudaSuccess;
}

RIGHT(no_managed_buffer_is_empty) {
  int* values = nullptr;
  return cudaMallocManaged(&values, 0) == cudaErrorInvalidValue;
}

// A reset gives every variable its first value, also in a file that has a managed one.
__managed__ int rounds = 3;
__device__ int calls = 7;
__global__ void count_call() { calls += 1, rounds += 1; }

RIGHT(reset_restores_variables) {
  count_call<<<1, 1>>>();
  CUDA_CHECK(cudaDeviceReset());
  int found = 0;
  CUDA_CHECK(cudaMemcpyFromSymbol(&found, calls, sizeof found));
  return found == 7 && rounds == 3;
}
