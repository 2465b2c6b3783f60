// The lab's benchmark: what ./course bench saxpy runs.

#include "app/reference.hpp"
#include "saxpy.hpp"

#include <driver/benchmark_main.hpp>

#include <course/transfers.hpp>

#include <stdexcept>

namespace saxpy {
namespace {

/// Throws unless the result is right: a wrong answer has no speed.
void check_add(int count) {
  const std::vector<float> ones(count, 1);
  auto x = course::to_device(ones), y = course::to_device(ones);
  add(2, x.data(), y.data(), count);
  const std::vector<float> result = course::to_host(y);
  if (result != reference(2, ones, ones)) throw std::runtime_error("add gave a wrong result");
}

std::string run_once(const std::string& name) {
  if (name != "add") support::reject_row(name);
  check_add(4096);
  return "4096";
}

std::vector<course::BenchmarkRow> time_all(support::Request& request) {
  if (!request.wants("add", "2^26") || !support::is_ready_to_time("add")) return {};
  constexpr int count = 1 << 26;
  if (request.is_on_gpu()) check_add(count);       // An estimate runs only a sample of the blocks.
  course::DeviceBuffer<float> x(count), y(count);  // The time does not depend on their values.
  const float ms = request.median_ms([&] { add(2, x.data(), y.data(), count); });
  return {{"add", "2^26", ms, course::Role::version}};
}

}  // namespace
}  // namespace saxpy

int main(int argc, char** argv) {
  return support::benchmark_main({"saxpy_bench", saxpy::run_once, saxpy::time_all}, argc, argv);
}
