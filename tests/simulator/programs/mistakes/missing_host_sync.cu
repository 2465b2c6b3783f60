// The host touches pinned memory while the device may still be using it.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "support/buffers.hpp"
#include "support/cases.hpp"

namespace {

constexpr int count = 256;
constexpr std::size_t bytes = count * sizeof(int);

void start_copy(void* to, const void* from, cudaStream_t stream) {
  CUDA_CHECK(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
}

}  // namespace

// The staging buffer is refilled while the last chunk is still on its way.
MISTAKE(source_refilled, "missing-host-sync") {
  Ints values(2 * count);
  PinnedBuffer<int> staging(count);
  Stream stream;
  for (int chunk = 0; chunk < 2; ++chunk) {
    if (fixed) stream.synchronize();
    for (int i = 0; i < count; ++i) staging[i] = chunk;  // FAULT
    start_copy(values.data() + chunk * count, staging.data(), stream.get());
  }
  return holds(values, [](int i) { return i / count; });
}

// The host waits for another stream than the copy's.
MISTAKE(wrong_stream_waited_for, "missing-host-sync") {
  Ints values = counting(count);
  PinnedBuffer<int> host(count);
  Stream copies, kernels;
  start_copy(host.data(), values.data(), copies.get());
  (fixed ? copies : kernels).synchronize();
  return host[5] == 5;  // FAULT
}

// The host waits for an event that was recorded before the copy.
MISTAKE(event_before_copy, "missing-host-sync") {
  Ints values = counting(count);
  PinnedBuffer<int> host(count);
  cudaEvent_t done = nullptr;
  CUDA_CHECK(cudaEventCreate(&done));
  if (!fixed) CUDA_CHECK(cudaEventRecord(done));
  start_copy(host.data(), values.data(), nullptr);
  if (fixed) CUDA_CHECK(cudaEventRecord(done));
  CUDA_CHECK(cudaEventSynchronize(done));
  CUDA_CHECK(cudaEventDestroy(done));
  return host[5] == 5;  // FAULT
}

// cudaStreamWaitEvent makes a stream wait, and not the host.
MISTAKE(stream_waits_but_host_does_not, "missing-host-sync") {
  Ints values = counting(count);
  PinnedBuffer<int> host(count);
  Stream stream;
  cudaEvent_t done = nullptr;
  CUDA_CHECK(cudaEventCreate(&done));
  start_copy(host.data(), values.data(), stream.get());
  CUDA_CHECK(cudaEventRecord(done, stream.get()));
  CUDA_CHECK(fixed ? cudaEventSynchronize(done) : cudaStreamWaitEvent(nullptr, done));
  CUDA_CHECK(cudaEventDestroy(done));
  return host[5] == 5;  // FAULT
}

// Destroying a stream does not wait for its work.
MISTAKE(destroy_as_wait, "missing-host-sync") {
  Ints values = counting(count);
  PinnedBuffer<int> host(count);
  {
    Stream stream;
    start_copy(host.data(), values.data(), stream.get());
    if (fixed) stream.synchronize();
  }
  return host[5] == 5;  // FAULT
}

// Two halves of one buffer share a page, and the host reads the half that it has not waited for.
MISTAKE(wrong_half, "missing-host-sync") {
  Ints values = counting(count);
  PinnedBuffer<int> host(2 * count);
  Stream streams[2];
  for (int i = 0; i < 2; ++i) start_copy(&host[i * count], values.data(), streams[i].get());
  streams[0].synchronize();
  const int from_first = host[5];
  if (fixed) streams[1].synchronize();
  return host[count + 5] == from_first;  // FAULT
}

// A frame is written to a file before it has arrived. It is large, so the system reads it itself.
MISTAKE(written_to_file_early, "missing-host-sync") {
  Ints values = counting(16384);
  PinnedBuffer<int> host(values.size());
  std::FILE* const file = std::tmpfile();
  CUDA_CHECK(cudaMemcpyAsync(host.data(), values.data(), host.bytes(), cudaMemcpyDeviceToHost));
  if (fixed) CUDA_CHECK(cudaDeviceSynchronize());
  const std::size_t written = std::fwrite(host.data(), 1, host.bytes(), file);  // FAULT
  std::fclose(file);
  return written == host.bytes();
}

// The target is cleared after the copy into it has been queued.
MISTAKE(target_cleared_late, "missing-host-sync") {
  Ints values = counting(count);
  PinnedBuffer<int> host(count);
  if (fixed) std::memset(host.data(), 0, host.bytes());
  start_copy(host.data(), values.data(), nullptr);
  if (!fixed) std::memset(host.data(), 0, host.bytes());  // FAULT
  CUDA_CHECK(cudaDeviceSynchronize());
  return host[5] == 5;
}

// Registered memory is pinned too, so a copy into it does not wait either.
MISTAKE(registered_target, "missing-host-sync") {
  Ints values = counting(100000);  // The simulator watches only the pages that it fills.
  std::vector<int> host(values.size());
  CUDA_CHECK(cudaHostRegister(host.data(), values.bytes(), cudaHostRegisterDefault));
  CUDA_CHECK(cudaMemcpyAsync(host.data(), values.data(), values.bytes(), cudaMemcpyDeviceToHost));
  if (fixed) CUDA_CHECK(cudaDeviceSynchronize());
  const int found = host[50000];  // FAULT
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaHostUnregister(host.data()));
  return found == 50000;
}

// The rows of a pitched copy are read early.
MISTAKE(rows_read_early, "missing-host-sync") {
  Ints image = counting(count);
  PinnedBuffer<int> host(count);
  CUDA_CHECK(cudaMemcpy2DAsync(host.data(), 64, image.data(), 64, 16, 16, cudaMemcpyDeviceToHost));
  if (fixed) CUDA_CHECK(cudaDeviceSynchronize());
  return host[241] == 241;  // FAULT
}

// A kernel writes straight to pinned memory, and the host does not wait for it.
__global__ void answer(int* out) { *out = 42; }

MISTAKE(mapped_result_read_early, "missing-host-sync") {
  PinnedBuffer<int> host(1);
  answer<<<1, 1>>>(host.data());
  if (fixed) CUDA_CHECK(cudaDeviceSynchronize());
  return host[0] == 42;  // FAULT
}

// The host asks once whether the stream has finished, and ignores the answer.
MISTAKE(query_as_wait, "missing-host-sync") {
  Ints values = counting(count);
  PinnedBuffer<int> host(count);
  start_copy(host.data(), values.data(), nullptr);
  if (fixed) CUDA_CHECK(cudaStreamSynchronize(nullptr));
  cudaStreamQuery(nullptr);
  return host[5] == 5;  // FAULT
}

// cudaFree waits for the device, but not if the buffer is from cudaMallocAsync.
MISTAKE(pooled_buffer_freed_early, "missing-host-sync") {
  Stream stream;
  int* value = nullptr;
  CUDA_CHECK(cudaMallocAsync(&value, sizeof(int), stream.get()));
  answer<<<1, 1, 0, stream.get()>>>(value);
  if (fixed) CUDA_CHECK(cudaStreamSynchronize(stream.get()));
  return cudaFree(value) == cudaSuccess;  // FAULT
}

// The program ends straight after the launch, so a GPU never shows what the kernel printed.
__global__ void greet() { printf("hello\n"); }

MISTAKE(printf_without_wait, "missing-host-sync") {
  greet<<<1, 1>>>();  // FAULT
  if (!fixed) std::exit(0);
  return cudaDeviceSynchronize() == cudaSuccess;
}
