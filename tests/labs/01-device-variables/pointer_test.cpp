#include "app/pointer_kernel.hpp"
#include "device_variables.hpp"
#include "harness/test.hpp"

#include <memory>
#include <numeric>

namespace device_variables {
namespace {

using Buffer = std::unique_ptr<int, decltype(&cudaFree)>;

// A ValueWriter can capture nothing.
std::vector<int> values;
std::vector<cudaMemoryType> kinds_written;

cudaMemoryType kind_of(const void* memory) {
  cudaPointerAttributes attributes{};
  CUDA_CHECK(cudaPointerGetAttributes(&attributes, memory));
  return attributes.type;
}

void write_values(int* pinned_values) {
  kinds_written.push_back(kind_of(pinned_values));
  if (kinds_written.back() == cudaMemoryTypeDevice || pinned_values == nullptr) {
    harness::fail("write_values runs on the host, so it needs host memory");
  }
  std::copy(values.begin(), values.end(), pinned_values);
}

void expect_entries(const std::string& when, const std::string& advice = "") {
  harness::trying(when);
  std::vector<int> indices(buffer_size);
  std::iota(indices.begin(), indices.end(), 0);
  try {
    harness::expect_equal_values("buffer_entry", look_up(indices), values, advice);
  } catch (const course::CudaError&) {
    harness::fail(
        "buffer_entry could not read through your pointer\nIt must be given the device buffer's "
        "address: copy from &buffer to the symbol, sizeof buffer bytes.");
  }
}

/// Binds seeded values, and checks that kernels read them from the very buffer that is returned.
Buffer bind_and_check(harness::Random& random) {
  harness::trying("bind_buffer");
  values = random.integers(buffer_size, -100000, 100000);
  kinds_written.clear();
  int* const buffer = bind_buffer(write_values);
  if (kind_of(buffer) != cudaMemoryTypeDevice) {
    harness::fail("what it returned does not come from cudaMalloc, or has been freed");
  }
  Buffer owner(buffer, cudaFree);
  if (kinds_written.size() != 1) {
    harness::fail(fmt::format("calls of write_values: yours {}, needed 1", kinds_written.size()));
  }
  expect_entries("after bind_buffer");

  values = random.integers(buffer_size, -100000, 100000);
  CUDA_CHECK(cudaMemcpy(buffer, values.data(), buffer_size * sizeof(int), cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaStreamSynchronize(nullptr));
  expect_entries("after a change to the buffer", "buffer_entry must read the buffer, not a copy.");
  return owner;
}

TEST(Binding, FollowsTheLatestBuffer) {
  harness::Random random;
  const Buffer first = bind_and_check(random);
  bind_and_check(random);
}

TEST(Pinned, MemoryIsUsedAndFreed) {
  harness::Random random;
  bind_and_check(random);
  harness::trying("bind_buffer");
  if (kinds_written.front() != cudaMemoryTypeHost) {
    harness::fail("the memory given to write_values is not pinned\nUse cudaMallocHost.");
  }
  const harness::Meter meter;
  const Buffer buffer(bind_buffer(write_values), cudaFree);
  harness::expect_count("allocations left on return", meter.read().allocations - meter.read().frees,
                        1, "Keep the buffer, and free the pinned memory with cudaFreeHost.");
}

TEST(Pinned, ARefusedCopyOrLaunchThrows) {
  values.assign(buffer_size, 0);
  harness::expect_any_refusal_throws([] { cudaFree(bind_buffer(write_values)); });
  CUDA_CHECK(cudaDeviceReset());  // As in task 1, what an exception leaves behind is forgiven.
}

}  // namespace
}  // namespace device_variables
