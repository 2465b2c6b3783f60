// Races between streams: kernels, copies and fills that nothing puts in order.
#include "support/buffers.hpp"
#include "support/cases.hpp"

namespace {

constexpr int count = 64;
constexpr std::size_t bytes = count * sizeof(int);

__global__ void fill(int* values, int value) {
  values[threadIdx.x] = value;  // FAULT
}

__global__ void add_one(const int* from, int* to) {
  to[threadIdx.x] = from[threadIdx.x] + 1;  // FAULT
}

/// Has what comes next in `later` wait for what is now in `earlier`.
void order(cudaStream_t earlier, cudaStream_t later) {
  cudaEvent_t event = nullptr;
  CUDA_CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  CUDA_CHECK(cudaEventRecord(event, earlier));
  CUDA_CHECK(cudaStreamWaitEvent(later, event));
  CUDA_CHECK(cudaEventDestroy(event));
}

}  // namespace

// One stream's kernel reads what another's writes.
MISTAKE(producer_and_consumer, "global-race") {
  Ints values = zeros(count), out(count);
  Stream first, second;
  fill<<<1, count, 0, first.get()>>>(values.data(), 5);  // FAULT
  if (fixed) order(first.get(), second.get());
  add_one<<<1, count, 0, second.get()>>>(values.data(), out.data());  // FAULT
  return all_are(out, 6);
}

// Two streams share one scratch buffer.
MISTAKE(shared_scratch, "global-race") {
  Ints scratch = zeros(2 * count), out(2 * count);
  Stream streams[2];
  for (int i = 0; i < 2; ++i) {
    int* const own = scratch.data() + (fixed ? i * count : 0);
    fill<<<1, count, 0, streams[i].get()>>>(own, i);                          // FAULT
    add_one<<<1, count, 0, streams[i].get()>>>(own, out.data() + i * count);  // FAULT
  }
  return holds(out, [](int i) { return i / count + 1; });
}

// A kernel starts while its input is still being copied in another stream.
MISTAKE(kernel_before_upload, "global-race") {
  Ints values = zeros(count), out(count);
  PinnedBuffer<int> host(count);
  for (int i = 0; i < count; ++i) host[i] = i;
  Stream copies, kernels;
  cudaMemcpyAsync(values.data(), host.data(), bytes, cudaMemcpyDefault, copies.get());  // FAULT
  if (fixed) order(copies.get(), kernels.get());
  add_one<<<1, count, 0, kernels.get()>>>(values.data(), out.data());  // FAULT
  return holds(out, [](int i) { return i + 1; });
}

// A result is copied back in another stream than the kernel's.
MISTAKE(download_before_kernel, "global-race") {
  Ints values = zeros(count);
  PinnedBuffer<int> host(count);
  Stream copies, kernels;
  fill<<<1, count, 0, kernels.get()>>>(values.data(), 5);  // FAULT
  if (fixed) order(kernels.get(), copies.get());
  cudaMemcpyAsync(host.data(), values.data(), bytes, cudaMemcpyDefault, copies.get());  // FAULT
  CUDA_CHECK(cudaDeviceSynchronize());
  return host[count - 1] == 5;
}

// The next frame overwrites a buffer that is still being copied out.
MISTAKE(overwritten_during_download, "global-race") {
  Ints frame(count);
  PinnedBuffer<int> host(count);
  Stream copies, kernels;
  fill<<<1, count, 0, kernels.get()>>>(frame.data(), 1);
  order(kernels.get(), copies.get());
  cudaMemcpyAsync(host.data(), frame.data(), bytes, cudaMemcpyDefault, copies.get());  // FAULT
  if (fixed) order(copies.get(), kernels.get());
  fill<<<1, count, 0, kernels.get()>>>(frame.data(), 2);  // FAULT
  CUDA_CHECK(cudaDeviceSynchronize());
  return host[0] == 1;
}

// cudaMemcpy waits for ordinary streams, but not for a non-blocking one.
MISTAKE(copy_ignores_non_blocking_stream, "global-race") {
  Ints values = zeros(count);
  int host[count] = {};
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, fixed ? cudaStreamDefault : cudaStreamNonBlocking));
  fill<<<1, count, 0, stream>>>(values.data(), 5);                 // FAULT
  cudaMemcpy(host, values.data(), bytes, cudaMemcpyDeviceToHost);  // FAULT
  CUDA_CHECK(cudaStreamDestroy(stream));
  return host[0] == 5;
}

// cudaMemset returns before it has finished, and a non-blocking stream does not wait for it.
MISTAKE(memset_and_non_blocking_stream, "global-race") {
  Ints values = counting(count), out(count);
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  cudaMemset(values.data(), 0, bytes);  // FAULT
  if (fixed) CUDA_CHECK(cudaDeviceSynchronize());
  add_one<<<1, count, 0, stream>>>(values.data(), out.data());  // FAULT
  CUDA_CHECK(cudaStreamDestroy(stream));
  return all_are(out, 1);
}

// The event is recorded before the kernel that it should stand for.
MISTAKE(event_recorded_early, "global-race") {
  Ints values = zeros(count), out(count);
  Stream first, second;
  if (!fixed) order(first.get(), second.get());
  fill<<<1, count, 0, first.get()>>>(values.data(), 5);  // FAULT
  if (fixed) order(first.get(), second.get());
  add_one<<<1, count, 0, second.get()>>>(values.data(), out.data());  // FAULT
  return all_are(out, 6);
}

// A wait for an event that has not been recorded yet waits for nothing.
MISTAKE(wait_before_record, "global-race") {
  Ints values = zeros(count), out(count);
  Stream first, second;
  cudaEvent_t filled = nullptr;
  CUDA_CHECK(cudaEventCreate(&filled));
  if (!fixed) CUDA_CHECK(cudaStreamWaitEvent(second.get(), filled));
  fill<<<1, count, 0, first.get()>>>(values.data(), 5);  // FAULT
  CUDA_CHECK(cudaEventRecord(filled, first.get()));
  if (fixed) CUDA_CHECK(cudaStreamWaitEvent(second.get(), filled));
  add_one<<<1, count, 0, second.get()>>>(values.data(), out.data());  // FAULT
  CUDA_CHECK(cudaEventDestroy(filled));
  return all_are(out, 6);
}

// Two copies of neighbouring chunks overlap by one element.
MISTAKE(chunks_overlap, "global-race") {
  Ints values(2 * count);
  PinnedBuffer<int> host(2 * count);
  for (int i = 0; i < 2 * count; ++i) host[i] = i;
  Stream first, second;
  const int start = fixed ? count : count - 1;
  int* const device = values.data();
  cudaMemcpyAsync(device, &host[0], bytes, cudaMemcpyDefault, first.get());               // FAULT
  cudaMemcpyAsync(device + start, &host[count], bytes, cudaMemcpyDefault, second.get());  // FAULT
  return holds(values, [](int i) { return i; });
}

// Each stream sets the one `__constant__` variable for its own kernel.
__constant__ int factor;

__global__ void scale(int* values) {
  values[threadIdx.x] *= factor;  // FAULT
}

MISTAKE(constant_shared_by_streams, "global-race") {
  Ints values = counting(2 * count);
  PinnedBuffer<int> factors(2);
  factors[0] = 2;
  factors[1] = 3;
  Stream streams[2];
  for (int i = 0; i < 2; ++i) {
    const cudaStream_t stream = streams[fixed ? 0 : i].get();
    cudaMemcpyToSymbolAsync(factor, &factors[i], 4, 0, cudaMemcpyDefault, stream);  // FAULT
    scale<<<1, count, 0, stream>>>(values.data() + i * count);                      // FAULT
  }
  return holds(values, [](int i) { return i * (i < count ? 2 : 3); });
}

// Memory is allocated in one stream's order, and used at once in another.
MISTAKE(used_before_allocation, "global-race") {
  Ints out(count);
  Stream first, second;
  int* values = nullptr;
  CUDA_CHECK(cudaMallocAsync(&values, bytes, first.get()));  // FAULT
  if (fixed) order(first.get(), second.get());
  fill<<<1, count, 0, second.get()>>>(values, 5);  // FAULT
  add_one<<<1, count, 0, second.get()>>>(values, out.data());
  CUDA_CHECK(cudaFreeAsync(values, second.get()));
  return all_are(out, 6);
}

// cudaMemcpy from pageable memory may return early, and a non-blocking stream does not wait for it.
MISTAKE(kernel_after_pageable_copy, "global-race") {
  Ints values(count), out(count);
  const std::vector<int> host(count, 5);
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CUDA_CHECK(cudaMemcpy(values.data(), host.data(), bytes, cudaMemcpyHostToDevice));  // FAULT
  if (fixed) CUDA_CHECK(cudaDeviceSynchronize());
  add_one<<<1, count, 0, stream>>>(values.data(), out.data());  // FAULT
  CUDA_CHECK(cudaStreamDestroy(stream));
  return all_are(out, 6);
}

// So may a copy to a variable.
__device__ int setting;
__global__ void read_setting(int* out) { *out = setting; }  // FAULT

MISTAKE(kernel_after_copy_to_symbol, "global-race") {
  Ints out(1);
  const int value = 5;
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, fixed ? cudaStreamDefault : cudaStreamNonBlocking));
  CUDA_CHECK(cudaMemcpyToSymbol(setting, &value, sizeof value));  // FAULT
  read_setting<<<1, 1, 0, stream>>>(out.data());                  // FAULT
  CUDA_CHECK(cudaStreamDestroy(stream));
  return all_are(out, 5);
}

// A large input, of which a kernel reads every other word, is changed from another stream. Such
// reads are remembered as a bit for each byte.
__global__ void add_even_words(const int* values, int* sum) {
  atomicAdd(sum, values[2 * global_index()]);  // FAULT
}

MISTAKE(large_input_changed_while_read, "global-race") {
  Ints values = zeros(1 << 18), sum = zeros(1);
  const Stream reader, writer;
  add_even_words<<<2, 32, 0, reader.get()>>>(values.data(), sum.data());
  int* const word = values.data() + (fixed ? 41 : 42);
  CUDA_CHECK(cudaMemsetAsync(word, 1, sizeof(int), writer.get()));  // FAULT
  return element(sum) == 0;
}
