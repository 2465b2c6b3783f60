// Pointers that have been freed, or that belong to the other side.
#include <cstdio>
#include <cstring>

#include "support/buffers.hpp"
#include "support/cases.hpp"

namespace {

__global__ void fill(int* values, int value) {
  values[threadIdx.x] = value;  // FAULT
}

}  // namespace

// A buffer is freed inside the loop that uses it.
MISTAKE(freed_in_loop, "use-after-free") {
  int* values = nullptr;
  int last = 0;
  CUDA_CHECK(cudaMalloc(&values, 32 * sizeof(int)));
  for (int round = 1; round <= 2; ++round) {
    fill<<<1, 32>>>(values, round);
    CUDA_CHECK(cudaMemcpy(&last, values, sizeof last, cudaMemcpyDeviceToHost));
    if (!fixed || round == 2) CUDA_CHECK(cudaFree(values));
  }
  return last == 2;
}

// A pointer is kept while its buffer is replaced by one of the same size.
MISTAKE(pointer_to_replaced_buffer, "use-after-free") {
  Ints values(32);
  int* const old = values.data();
  values = Ints();
  values = zeros(32);
  fill<<<1, 32>>>(fixed ? values.data() : old, 1);
  return all_are(values, 1);
}

// A buffer is given back to the stream before the kernel that needs it is queued.
MISTAKE(freed_in_stream_order, "use-after-free") {
  Stream stream;
  int* values = nullptr;
  int first = 0;
  CUDA_CHECK(cudaMallocAsync(&values, 32 * sizeof(int), stream.get()));
  if (!fixed) CUDA_CHECK(cudaFreeAsync(values, stream.get()));
  fill<<<1, 32, 0, stream.get()>>>(values, 1);
  CUDA_CHECK(cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost));
  if (fixed) CUDA_CHECK(cudaFreeAsync(values, stream.get()));
  return first == 1;
}

// The host reads its result after freeing the pinned buffer.
MISTAKE(pinned_read_after_free, "use-after-free") {
  int* result = nullptr;
  CUDA_CHECK(cudaMallocHost(&result, sizeof(int)));
  fill<<<1, 1>>>(result, 1);
  CUDA_CHECK(cudaDeviceSynchronize());
  if (!fixed) CUDA_CHECK(cudaFreeHost(result));
  const bool is_right = *result == 1;  // FAULT
  if (fixed) CUDA_CHECK(cudaFreeHost(result));
  return is_right;
}

// A kernel reads what it has just given back to the device's heap.
template <bool fixed>
__global__ void use_heap(int* out) {
  int* const cells = static_cast<int*>(malloc(4 * sizeof(int)));
  for (int k = 0; k < 4; ++k) cells[k] = k;
  if (!fixed) free(cells);
  out[threadIdx.x] = cells[threadIdx.x];  // FAULT
  if (fixed) free(cells);
}

MISTAKE(freed_in_kernel, "use-after-free") {
  Ints out(4);
  use_heap<fixed><<<1, 4>>>(out.data());
  return holds(out, [](int i) { return i; });
}

// A kernel is given the memory of a std::vector.
MISTAKE(vector_given_to_kernel, "bad-pointer") {
  std::vector<int> host(32);
  Ints device(32);
  fill<<<1, 32>>>(fixed ? device.data() : host.data(), 1);
  return all_are(device, 1);
}

// A helper allocates into its own copy of the pointer, so the caller's stays null.
void allocate_into(int* pointer) { CUDA_CHECK(cudaMalloc(&pointer, 32 * sizeof(int))); }

MISTAKE(pointer_passed_by_value, "bad-pointer") {
  Ints device(32);
  int* const values = fixed ? device.data() : nullptr;
  if (!fixed) allocate_into(values);
  fill<<<1, 32>>>(values, 1);
  return all_are(device, 1);
}

// A table of rows is copied to the device, but the rows that it points to are not.
__global__ void read_rows(int* const* rows, int* out) {
  out[threadIdx.x] = rows[0][threadIdx.x];  // FAULT
}

MISTAKE(shallow_copy, "bad-pointer") {
  std::vector<int> host(32, 3);
  Ints row = upload(host), out(32);
  int* const table[] = {fixed ? row.data() : host.data()};
  DeviceBuffer<int*> rows(1);
  rows.copy_from(table);
  read_rows<<<1, 32>>>(rows.data(), out.data());
  return all_are(out, 3);
}

// A kernel takes an argument by reference, which is an address on the host's stack.
template <typename Value>
__global__ void fill_with(int* values, Value value) {
  values[threadIdx.x] = value;  // FAULT
}

MISTAKE(argument_by_reference, "bad-pointer") {
  Ints values(32);
  int value = 4;
  fill_with<std::conditional_t<fixed, int, const int&>><<<1, 32>>>(values.data(), value);
  return all_are(values, 4);
}

// Host code passes the name of a `__device__` array, which there is only a placeholder.
__device__ int table_on_device[32];

MISTAKE(symbol_as_argument, "bad-pointer") {
  void* address = table_on_device;
  int first = 0;
  if (fixed) CUDA_CHECK(cudaGetSymbolAddress(&address, table_on_device));
  fill<<<1, 32>>>(static_cast<int*>(address), 1);
  CUDA_CHECK(cudaMemcpyFromSymbol(&first, table_on_device, sizeof first));
  return first == 1;
}

// The host fills a device buffer with a loop.
MISTAKE(host_writes_device_memory, "bad-pointer") {
  Ints values(32);
  for (int i = 0; !fixed && i < 32; ++i) values.data()[i] = i;  // FAULT
  if (fixed) values = counting(32);
  return holds(values, [](int i) { return i; });
}

// The C library's memcpy is used in place of cudaMemcpy.
MISTAKE(memcpy_from_device, "bad-pointer") {
  Ints values = counting(1000);
  std::vector<int> host(values.size());
  if (fixed) values.copy_to(host.data());
  if (!fixed) std::memcpy(host.data(), values.data(), values.bytes());  // FAULT
  return host[999] == 999;
}

// A device buffer is written straight to a file.
MISTAKE(device_memory_to_file, "bad-pointer") {
  Ints values = counting(16384);
  const std::vector<int> host = download(values);
  std::FILE* const file = std::tmpfile();
  const int* const source = fixed ? host.data() : values.data();
  const std::size_t written = std::fwrite(source, 1, values.bytes(), file);  // FAULT
  std::fclose(file);
  return written == values.bytes();
}
