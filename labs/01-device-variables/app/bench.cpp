// The benchmark behind `./course bench device-variables`: four ways to give an array its values.

#include "device_variables.hpp"

#include <driver/benchmark_main.hpp>

#include <course/pinned_buffer.hpp>
#include <course/transfers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace device_variables {
namespace {

constexpr int value = 20'250'607;

/// An array on the device, and the two kinds of host memory that it can be copied from.
struct Arrays {
  explicit Arrays(std::size_t count) : device(count), pageable(new int[count]), pinned(count) {}

  course::DeviceBuffer<int> device;
  std::unique_ptr<int[]> pageable;
  course::PinnedBuffer<int> pinned;
};

struct Way {
  const char* name;
  course::Role role;
  int result;
  void (*initialise)(Arrays&);
};

constexpr Way ways[] = {
    {"pageable copy", course::Role::baseline, value,
     [](Arrays& arrays) { arrays.device.copy_from(arrays.pageable.get()); }},
    {"pinned copy", course::Role::peer, value,
     [](Arrays& arrays) { arrays.device.copy_from(arrays.pinned.data()); }},
    {"fill", course::Role::version, value,
     [](Arrays& arrays) { fill(arrays.device.data(), arrays.device.size(), value); }},
    {"clear", course::Role::version, 0,
     [](Arrays& arrays) { clear(arrays.device.data(), arrays.device.size()); }}};

std::string size_name(std::size_t bytes) {
  return bytes < 1 << 20 ? fmt::format("{} KiB", bytes >> 10) : fmt::format("{} MiB", bytes >> 20);
}

void run_and_check(const Way& way, Arrays& arrays) {
  std::fill_n(arrays.pageable.get(), arrays.device.size(), value);
  std::fill_n(arrays.pinned.data(), arrays.device.size(), value);
  CUDA_CHECK(cudaMemset(arrays.device.data(), 0xff, arrays.device.bytes()));
  way.initialise(arrays);
  const std::vector<int> values = course::to_host(arrays.device);
  if (std::any_of(values.begin(), values.end(), [&](int got) { return got != way.result; })) {
    throw std::runtime_error(fmt::format("{} left wrong values", way.name));
  }
}

std::string run_once(const std::string& name) {
  for (const Way& way : ways) {
    if (name != way.name) continue;
    Arrays arrays(1 << 16);
    run_and_check(way, arrays);
    return size_name(arrays.device.bytes());
  }
  support::reject_row(name);
}

std::vector<course::BenchmarkRow> time_all(support::Request& request) {
  const bool has_fill = support::is_ready_to_time("fill");
  std::vector<course::BenchmarkRow> rows;
  for (const std::size_t bytes : {4 << 10, 1 << 20, 256 << 20}) {
    const std::string size = size_name(bytes);
    if (!request.wants(size)) continue;
    course::require_host_memory(3 * bytes, "the benchmark");
    course::require_device_memory(bytes, "the benchmark");
    Arrays arrays(bytes / sizeof(int));
    for (const Way& way : ways) {
      if (!request.wants(way.name, size)) continue;
      if (way.role == course::Role::version && !has_fill) continue;
      if (request.is_on_gpu()) run_and_check(way, arrays);
      const float ms = request.median_ms([&] { way.initialise(arrays); });
      rows.push_back({way.name, size, ms, way.role, 1e-9 * bytes, "GB/s", "fill"});
    }
  }
  return rows;
}

}  // namespace
}  // namespace device_variables

int main(int argc, char** argv) {
  using device_variables::run_once, device_variables::time_all;
  return support::benchmark_main({"device_variables_bench", run_once, time_all}, argc, argv);
}
