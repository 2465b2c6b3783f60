// Right host code: streams, pinned memory, callbacks and handled errors.
#include <atomic>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <thread>

#include "support/buffers.hpp"
#include "support/cases.hpp"

namespace {

constexpr int count = 100;
constexpr std::size_t bytes = count * sizeof(int);

__global__ void add(int* values, int amount) { values[global_index()] += amount; }

__global__ void fill(int* values, int value) { values[global_index()] = value; }

void start_copy(void* to, const void* from, cudaStream_t stream, std::size_t size = bytes) {
  CUDA_CHECK(cudaMemcpyAsync(to, from, size, cudaMemcpyDefault, stream));
}

}  // namespace

// Each stream uploads, changes and downloads its own chunk of the same two buffers.
RIGHT(chunks_in_streams) {
  Ints device(4 * count);
  PinnedBuffer<int> host(4 * count);
  Stream streams[4];
  for (int chunk = 0; chunk < 4; ++chunk) {
    const int start = chunk * count;
    for (int i = start; i < start + count; ++i) host[i] = i;
    start_copy(device.data() + start, &host[start], streams[chunk].get());
    add<<<1, count, 0, streams[chunk].get()>>>(device.data() + start, 1);
    start_copy(&host[start], device.data() + start, streams[chunk].get());
  }
  int right = 0;
  for (int chunk = 0; chunk < 4; ++chunk) {
    streams[chunk].synchronize();
    for (int i = chunk * count; i < (chunk + 1) * count; ++i) right += host[i] == i + 1;
  }
  return right == 4 * count;
}

// One half of a pinned buffer goes to a file while the other, on a page they share, is in flight.
RIGHT(double_buffering_to_a_file) {
  constexpr int frame = 50 * count, frames = 4;
  Ints device(2 * frame);
  PinnedBuffer<int> host(2 * frame);
  Stream streams[2];
  std::FILE* const file = std::tmpfile();
  for (int step = 0; step <= frames; ++step) {
    const int next = step % 2, last = 1 - next;
    if (step < frames) {
      int* const own = device.data() + next * frame;
      fill<<<50, count, 0, streams[next].get()>>>(own, step);
      start_copy(&host[next * frame], own, streams[next].get(), frame * sizeof(int));
    }
    if (step == 0) continue;
    streams[last].synchronize();
    if (std::fwrite(&host[last * frame], sizeof(int), frame, file) != frame) return false;
  }
  std::rewind(file);
  std::vector<int> saved(frames * frame);
  const std::size_t read = std::fread(saved.data(), sizeof(int), saved.size(), file);
  std::fclose(file);
  return read == saved.size() && saved[frame] == 1 && saved.back() == frames - 1;
}

// A file is read into one half of a pinned buffer while the other half is being uploaded.
RIGHT(double_buffering_from_a_file) {
  constexpr int frame = 50 * count;
  const std::vector<int> saved = scattered(4 * frame, 1000);
  std::FILE* const file = std::tmpfile();
  if (std::fwrite(saved.data(), sizeof(int), saved.size(), file) != saved.size()) return false;
  std::rewind(file);
  Ints device(saved.size());
  PinnedBuffer<int> host(2 * frame);
  Stream streams[2];
  for (int step = 0; step < 4; ++step) {
    int* const half = &host[step % 2 * frame];
    streams[step % 2].synchronize();
    if (std::fread(half, sizeof(int), frame, file) != frame) return false;
    start_copy(device.data() + step * frame, half, streams[step % 2].get(), frame * sizeof(int));
  }
  std::fclose(file);
  return download(device) == saved;
}

// The host may read the source of an upload in flight, and two streams may read it at once.
RIGHT(source_read_in_flight) {
  Ints first(count), second(count);
  PinnedBuffer<int> host(count);
  Stream streams[2];
  for (int i = 0; i < count; ++i) host[i] = i;
  start_copy(first.data(), host.data(), streams[0].get());
  start_copy(second.data(), host.data(), streams[1].get());
  return host[7] == 7 && download(first) == download(second);
}

// With ordinary memory, an asynchronous copy has dealt with the host's side when it returns.
RIGHT(pageable_copies) {
  Ints device(count);
  std::vector<int> host(count, 3);
  Stream stream;
  start_copy(device.data(), host.data(), stream.get());
  host.assign(count, 0);
  start_copy(host.data(), device.data(), stream.get());
  stream.synchronize();
  return host[count - 1] == 3;
}

// Asking until the answer is yes is a way to wait.
RIGHT(waiting_by_query) {
  Ints device = counting(count);
  PinnedBuffer<int> host(2 * count);
  Stream stream;
  cudaEvent_t done = nullptr;
  CUDA_CHECK(cudaEventCreate(&done));
  start_copy(&host[0], device.data(), stream.get());
  CUDA_CHECK(cudaEventRecord(done, stream.get()));
  start_copy(&host[count], device.data(), stream.get());
  while (cudaEventQuery(done) == cudaErrorNotReady) continue;
  const int early = host[7];
  while (cudaStreamQuery(stream.get()) == cudaErrorNotReady) continue;
  CUDA_CHECK(cudaEventDestroy(done));
  return early == 7 && host[count + 7] == 7;
}

// The default stream waits for ordinary streams, and they for it. So a plain copy waits for all.
RIGHT(default_stream_orders_others) {
  Ints device = zeros(count);
  PinnedBuffer<int> host(count);
  Stream first, second;
  int last = 0;
  add<<<1, count, 0, first.get()>>>(device.data(), 1);
  add<<<1, count>>>(device.data(), 2);
  add<<<1, count, 0, second.get()>>>(device.data(), 4);
  start_copy(host.data(), device.data(), second.get());
  CUDA_CHECK(cudaMemcpy(&last, device.data(), sizeof last, cudaMemcpyDeviceToHost));
  return last == 7 && host[0] == 7;
}

// Order passes through a stream that does no work, and from the host's wait to a later launch.
RIGHT(chain_of_events) {
  Ints device = zeros(count);
  PinnedBuffer<int> host(count);
  cudaStream_t streams[3] = {};
  cudaEvent_t event = nullptr;
  CUDA_CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  for (auto& stream : streams)
    CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  add<<<1, count, 0, streams[0]>>>(device.data(), 1);
  start_copy(host.data(), device.data(), streams[0]);
  for (int i = 0; i < 2; ++i) {
    CUDA_CHECK(cudaEventRecord(event, streams[i]));
    CUDA_CHECK(cudaStreamWaitEvent(streams[i + 1], event));
  }
  add<<<1, count, 0, streams[2]>>>(device.data(), 2);
  CUDA_CHECK(cudaStreamSynchronize(streams[2]));
  const int seen = host[0];
  add<<<1, count, 0, streams[0]>>>(device.data(), 4);
  for (const cudaStream_t stream : streams) CUDA_CHECK(cudaStreamDestroy(stream));
  CUDA_CHECK(cudaEventDestroy(event));
  return seen == 1 && all_are(device, 7);
}

// Kernels in two streams read the same input, and add to the same total with atomics.
__global__ void add_to_total(const int* values, int* total) {
  atomicAdd(total, values[threadIdx.x]);
}

RIGHT(atomics_from_two_streams) {
  Ints values = counting(count), total = zeros(1);
  Stream streams[2];
  for (auto& stream : streams) {
    add_to_total<<<1, count, 0, stream.get()>>>(values.data(), total.data());
  }
  return element(total) == 2 * sum_below(count);
}

// Two streams copy the left and the right half of the same rows.
RIGHT(columns_in_two_streams) {
  Ints device = counting(64);
  PinnedBuffer<int> host(64);
  Stream streams[2];
  for (int half = 0; half < 2; ++half) {
    CUDA_CHECK(cudaMemcpy2DAsync(&host[4 * half], 32, device.data() + 4 * half, 32, 16, 8,
                                 cudaMemcpyDeviceToHost, streams[half].get()));
  }
  streams[0].synchronize();
  const int left = host[56];
  streams[1].synchronize();
  return left == 56 && host[63] == 63;
}

// A host function runs in its stream's order, so it may use what was copied before it.
void double_on_host(void* values) {
  for (int i = 0; i < count; ++i) static_cast<int*>(values)[i] *= 2;
}

RIGHT(host_function_between_copies) {
  Ints device = counting(count);
  PinnedBuffer<int> host(count);
  Stream stream;
  for (int round = 0; round < 2; ++round) {
    start_copy(host.data(), device.data(), stream.get());
    CUDA_CHECK(cudaLaunchHostFunc(stream.get(), double_on_host, host.data()));
    start_copy(device.data(), host.data(), stream.get());
  }
  return holds(device, [](int i) { return 4 * i; });
}

// A kernel works straight on mapped memory, and on a vector that was registered.
RIGHT(mapped_and_registered_memory) {
  int* mapped = nullptr;
  std::vector<int> ordinary(count, 1);
  CUDA_CHECK(cudaHostAlloc(&mapped, bytes, cudaHostAllocMapped));
  CUDA_CHECK(cudaHostRegister(ordinary.data(), bytes, cudaHostRegisterMapped));
  for (int i = 0; i < count; ++i) mapped[i] = i;
  for (int* const host : {mapped, ordinary.data()}) {
    int* on_device = nullptr;
    CUDA_CHECK(cudaHostGetDevicePointer(&on_device, host, 0));
    add<<<1, count>>>(on_device, 5);
  }
  std::vector<int> neighbour(count, 2);  // Likely to share a page with the registered vector.
  CUDA_CHECK(cudaDeviceSynchronize());
  const bool is_right = mapped[9] == 14 && ordinary[9] == 6 && neighbour[9] == 2;
  CUDA_CHECK(cudaHostUnregister(ordinary.data()));
  CUDA_CHECK(cudaFreeHost(mapped));
  return is_right;
}

// Memory is allocated and freed in a stream's order, with no wait by the host.
RIGHT(stream_ordered_memory) {
  Ints out(2 * count);
  Stream streams[2];
  for (int i = 0; i < 2; ++i) {
    int* scratch = nullptr;
    CUDA_CHECK(cudaMallocAsync(&scratch, bytes, streams[i].get()));
    fill<<<1, count, 0, streams[i].get()>>>(scratch, i);
    start_copy(out.data() + i * count, scratch, streams[i].get());
    CUDA_CHECK(cudaFreeAsync(scratch, streams[i].get()));
  }
  return holds(out, [](int i) { return i / count; });
}

// A box of a pitched volume is cleared, filled and read back.
RIGHT(volume_copies) {
  std::vector<int> host = scattered(4 * 3 * 2, 100), back(host.size());
  const cudaExtent extent = make_cudaExtent(4 * sizeof(int), 3, 2);
  cudaMemcpy3DParms copy{};
  CUDA_CHECK(cudaMalloc3D(&copy.dstPtr, extent));
  CUDA_CHECK(cudaMemset3D(copy.dstPtr, 0, extent));
  copy.srcPtr = make_cudaPitchedPtr(host.data(), extent.width, 4, 3);
  copy.extent = extent;
  copy.kind = cudaMemcpyDefault;
  CUDA_CHECK(cudaMemcpy3D(&copy));
  std::swap(copy.srcPtr, copy.dstPtr);
  copy.dstPtr.ptr = back.data();
  CUDA_CHECK(cudaMemcpy3D(&copy));
  CUDA_CHECK(cudaFree(copy.srcPtr.ptr));
  return back == host;
}

// Host threads work side by side, each in its own default stream.
RIGHT(host_threads) {
  Ints device = zeros(3 * count);
  PinnedBuffer<int> host(3 * count);
  int seen[3] = {};
  std::vector<std::thread> workers;
  for (int i = 0; i < 3; ++i) {
    workers.emplace_back([&, i] {
      add<<<1, count, 0, cudaStreamPerThread>>>(device.data() + i * count, i + 1);
      start_copy(&host[i * count], device.data() + i * count, cudaStreamPerThread);
      CUDA_CHECK(cudaStreamSynchronize(cudaStreamPerThread));
      seen[i] = host[i * count];
    });
  }
  for (std::thread& worker : workers) worker.join();
  return seen[0] == 1 && seen[1] == 2 && seen[2] == 3;
}

// The host polls a flag in mapped memory, which the kernel sets after a system-wide fence.
__global__ void tell_host(int* message, volatile int* ready) {
  *message = 42;
  __threadfence_system();
  *ready = 1;
}

RIGHT(host_polls_mapped_flag) {
  PinnedBuffer<int> host(2);
  volatile int* const ready = &host[1];
  *ready = 0;
  tell_host<<<1, 1>>>(&host[0], ready);
  while (*ready == 0) continue;
  std::atomic_thread_fence(std::memory_order_acquire);
  return host[0] == 42;
}

// The host learns from a host function that the copy before it has finished.
RIGHT(told_by_host_function) {
  Ints device = counting(100);
  PinnedBuffer<int> host(100);
  Stream stream;
  std::atomic<bool> done = false;
  CUDA_CHECK(cudaMemcpyAsync(host.data(), device.data(), 400, cudaMemcpyDefault, stream.get()));
  const auto raise = [](void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; };
  CUDA_CHECK(cudaLaunchHostFunc(stream.get(), raise, &done));
  while (!done) std::this_thread::yield();
  return host[7] == 7;
}

// A writer thread waits for each frame's event, while the main thread goes on queueing.
RIGHT(writer_thread) {
  Ints device = counting(1000);
  PinnedBuffer<int> host(8 * 1000);
  cudaEvent_t events[8] = {};
  std::atomic<int> queued = 0;
  int total = 0;
  for (cudaEvent_t& event : events) CUDA_CHECK(cudaEventCreate(&event));
  std::thread writer([&] {
    for (int frame = 0; frame < 8; ++frame) {
      while (queued <= frame) std::this_thread::yield();
      CUDA_CHECK(cudaEventSynchronize(events[frame]));
      for (int i = 0; i < 1000; ++i) total += host[frame * 1000 + i];
    }
  });
  for (int frame = 0; frame < 8; ++frame, ++queued) {
    CUDA_CHECK(cudaMemcpyAsync(&host[frame * 1000], device.data(), 4000, cudaMemcpyDefault));
    CUDA_CHECK(cudaEventRecord(events[frame]));
  }
  writer.join();
  for (const cudaEvent_t event : events) CUDA_CHECK(cudaEventDestroy(event));
  return total == 8 * sum_below(1000);
}

// The C and C++ libraries work right up to the edge of a part that is in flight.
RIGHT(library_calls_beside_a_copy) {
  Ints device = counting(1001);
  PinnedBuffer<int> host(3 * 1001);
  std::vector<int> saved(1001);
  CUDA_CHECK(cudaMemcpyAsync(&host[1001], device.data(), device.bytes(), cudaMemcpyDefault));
  std::ofstream sink("/dev/zero", std::ios::binary);
  int differences = 0;
  for (int* const part : {&host[0], &host[2002]}) {
    std::memset(part, 1, device.bytes());
    std::memcpy(saved.data(), part, device.bytes());
    differences += std::memcmp(saved.data(), part, device.bytes()) != 0;
    differences += std::memchr(part, 0, device.bytes()) != nullptr;
    sink.write(reinterpret_cast<const char*>(part), device.bytes());
  }
  CUDA_CHECK(cudaDeviceSynchronize());
  return differences == 0 && sink.good();
}

// cudaFree waits for the device, as does a copy to ordinary memory for its own stream.
RIGHT(implicit_waits) {
  Ints device = counting(100), spare(1);
  PinnedBuffer<int> host(200);
  Stream stream;
  int first = 0;
  CUDA_CHECK(cudaMemcpyAsync(&host[0], device.data(), 400, cudaMemcpyDefault, stream.get()));
  spare = Ints();
  const int early = host[7];
  CUDA_CHECK(cudaMemcpyAsync(&host[100], device.data(), 400, cudaMemcpyDefault, stream.get()));
  CUDA_CHECK(cudaMemcpyAsync(&first, device.data(), 4, cudaMemcpyDefault, stream.get()));
  return early == 7 && host[107] == 7;
}

// Two streams store the same value.
RIGHT(same_value_from_two_streams) {
  Ints values(32);
  Stream streams[2];
  for (const Stream& stream : streams) fill<<<1, 32, 0, stream.get()>>>(values.data(), 3);
  return all_are(values, 3);
}

// An allocation that fails is noticed by its status alone, and a smaller one is tried.
RIGHT(allocation_retried) {
  void* memory = nullptr;
  std::size_t size = std::size_t{1} << 50;
  while (cudaMalloc(&memory, size) != cudaSuccess) size >>= 30;
  return size == 1 << 20 && cudaFree(memory) == cudaSuccess;
}

// Devices are counted by asking for each until one is refused.
RIGHT(devices_probed) {
  int devices = 0;
  for (cudaDeviceProp card; cudaGetDeviceProperties(&card, devices) == cudaSuccess;) ++devices;
  return devices > 0;
}

// A launch that fails is noticed, and a smaller block is tried.
RIGHT(launch_retried) {
  Ints values = zeros(1024);
  cudaGetLastError();  // Forgets what earlier calls left.
  for (int threads = 4096; threads > 0; threads /= 2) {
    add<<<1, threads>>>(values.data(), 1);
    if (cudaGetLastError() == cudaSuccess) break;
  }
  return all_are(values, 1);
}

// The card's own numbers choose the launch, and events time it.
RIGHT(device_query_and_timing) {
  cudaDeviceProp card{};
  int blocks = 0, threads = 0, resident = 0, kilohertz = 0;
  CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
  CUDA_CHECK(cudaDeviceGetAttribute(&kilohertz, cudaDevAttrMemoryClockRate, 0));
  CUDA_CHECK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, fill));
  CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, fill, threads, 0));
  Ints values(blocks * threads);
  cudaEvent_t events[2] = {};
  float milliseconds = -1;
  for (cudaEvent_t& event : events) CUDA_CHECK(cudaEventCreate(&event));
  CUDA_CHECK(cudaEventRecord(events[0]));
  fill<<<blocks, threads>>>(values.data(), 1);
  CUDA_CHECK(cudaEventRecord(events[1]));
  CUDA_CHECK(cudaEventSynchronize(events[1]));
  CUDA_CHECK(cudaEventElapsedTime(&milliseconds, events[0], events[1]));
  for (const cudaEvent_t event : events) CUDA_CHECK(cudaEventDestroy(event));
  return blocks == resident * card.multiProcessorCount && kilohertz > 0 &&
         card.memoryBusWidth > 0 && milliseconds >= 0 && all_are(values, 1);
}

// cudaDeviceReset frees everything, so nothing has leaked.
RIGHT(reset_frees_all) {
  int* values = nullptr;
  CUDA_CHECK(cudaMalloc(&values, bytes));
  CUDA_CHECK(cudaDeviceReset());
  return all_are(zeros(count), 0);
}

// A check that goes on to a second line is still a check.
RIGHT(check_over_two_lines) {
  void* memory_of_a_size_that_no_device_has = nullptr;
  bool failed = false;
  if (cudaMalloc(&memory_of_a_size_that_no_device_has,
                 std::size_t{1024} * 1024 * 1024 * 1024 * 1024) != cudaSuccess) {
    failed = true;
  }
  return failed;
}

// The host watches a count in mapped memory, which the kernel raises at system scope.
__global__ void report_progress(int* finished) { atomicAdd_system(finished, 1); }

RIGHT(progress_in_mapped_memory) {
  PinnedBuffer<int> finished(1);
  finished[0] = 0;
  report_progress<<<3, 1>>>(finished.data());
  const int so_far = *static_cast<volatile int*>(finished.data());
  CUDA_CHECK(cudaDeviceSynchronize());
  return so_far <= 3 && finished[0] == 3;
}
