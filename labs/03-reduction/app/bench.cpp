// The benchmark behind `./course bench reduction`: the sums at two sizes, and then the networks.

#include "app/bench_peers.hpp"
#include "app/comparison.hpp"
#include "app/versions.hpp"

#include <driver/benchmark_main.hpp>
#include <driver/device_limits.hpp>

#include <course/transfers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <stdexcept>

namespace reduction {
namespace {

using course::Role;
using Table = std::vector<course::BenchmarkRow>;

constexpr SumVersion sum_baseline{"atomic-a-value", sum_by_atomics};
constexpr NetworkVersion baseline{"block-a-voxel",
                                  support::has_baselines ? network_baseline : nullptr};

std::vector<float> random_values(std::size_t count) {
  std::minstd_rand engine;
  std::uniform_real_distribution<float> positive(0.25f, 2);
  std::vector<float> values(count);
  for (float& value : values) value = positive(engine);
  return values;
}

/// A median for what takes long enough to need no more warming up than its check gave it.
float median_of_three_ms(support::Request& request, const std::function<void()>& launch) {
  return request.median_ms(launch, 3, 0);
}

/// Values to add up. Each call takes the next stretch of them, so none finds its own in the cache.
class SumJob {
 public:
  explicit SumJob(std::size_t size) : values_(size) {}

  /// A sum's time does not depend on its values, so an estimate can do without them.
  SumJob& fill() {
    host_ = random_values(values_.size());
    values_.copy_from(host_.data());
    return *this;
  }

  void launch(const SumVersion& version, std::size_t count) {
    start_ = start_ + 2 * count <= values_.size() ? start_ + count : 0;
    version.sum(values_.data() + start_, count, parts_.data(), sum_.data());
  }

  void check(const SumVersion& version, std::size_t count) {
    CUDA_CHECK(cudaMemset(sum_.data(), 0xff, sum_.bytes()));
    launch(version, count);
    const float got = course::to_host(sum_).front();
    const double expected = std::accumulate(&host_[start_], &host_[start_] + count, 0.0);
    if (std::abs(got - expected) <= tolerance * expected) return;
    throw std::runtime_error(
        fmt::format("{} gave {}, and the sum is {}", version.name, got, expected));
  }

 private:
  std::vector<float> host_;
  course::DeviceBuffer<float> values_;
  course::DeviceBuffer<float> parts_{max_parts};
  course::DeviceBuffer<float> sum_{1};
  std::size_t start_ = 0;
};

/// A volume in which every voxel is positive, so that no pair can be left out.
class NetworkJob {
 public:
  explicit NetworkJob(const Shape& shape)
      : volume_{shape, random_values(voxel_count(shape))},
        values_(course::to_device(volume_.values)),
        net_(values_.size()) {}

  std::function<void()> launcher(const std::function<void(const float*, float*)>& work_out) {
    return [this, work_out] { work_out(values_.data(), net_.data()); };
  }

  std::function<void()> launcher(Network network) {
    const Shape shape = volume_.shape;
    return launcher([=](const float* values, float* net) {
      network(shape, values, {0, row_count(shape)}, net);
    });
  }

  void check(const char* name, const std::function<void()>& launch) {
    CUDA_CHECK(cudaMemset(net_.data(), 0xff, net_.bytes()));
    launch();
    const std::vector<float> net = course::to_host(net_);
    if (std::any_of(net.begin(), net.end(), [](float value) { return std::isnan(value); })) {
      throw std::runtime_error(fmt::format("{} left voxels unwritten", name));
    }
    const Comparison comparison = compare_with_reference(volume_, net);
    if (comparison.verdict == Comparison::Verdict::right) return;
    const std::string complaint = fmt::format("{}: {}", name, comparison.text);
    if (comparison.verdict == Comparison::Verdict::wrong) throw std::runtime_error(complaint);
    fmt::print(stderr, "warning: {}\n", complaint);
  }

 private:
  Volume volume_;
  course::DeviceBuffer<float> values_;
  course::DeviceBuffer<float> net_;
};

std::string run_once(const std::string& name) {
  for (const SumVersion& version : {sum_baseline, sum_versions[0], sum_versions[1]}) {
    if (name != version.name) continue;
    SumJob(1 << 18).fill().check(version, 1 << 18);
    return "2^18 floats";
  }
  for (const NetworkVersion& version :
       {baseline, network_versions[0], network_versions[1], network_versions[2]}) {
    if (name != version.name) continue;
    if (version.network == nullptr) return support::needs_solutions;
    constexpr Shape shape{32, 8, 4, 2, 2, 2};
    NetworkJob job(shape);
    job.check(version.name, job.launcher(version.network));
    return size_name(shape);
  }
  support::reject_row(name);
}

void time_sums(support::Request& request, Table& table) {
  constexpr std::size_t largest = 1 << 28;
  course::require_device_memory(largest * sizeof(float), "the benchmark");
  SumJob job(largest);
  if (request.is_on_gpu()) {
    course::require_host_memory(largest * sizeof(float), "the benchmark");
    job.fill();
  }
  const double bytes_a_millisecond = request.is_on_gpu() ? support::bytes_a_millisecond() : 0;
  for (const int power : {28, 20}) {
    const std::size_t count = std::size_t{1} << power;
    const std::string size = fmt::format("2^{} floats", power);
    const double bytes = count * sizeof(float);
    const auto add_row = [&](const char* name, double ms, Role role) {
      table.push_back({name, size, ms, role, 1e-9 * bytes, "GB/s"});
    };
    const auto measure = [&](const SumVersion& version, Role role) {
      if (!request.wants(version.name, size)) return;
      if (request.is_on_gpu()) job.check(version, count);
      const auto launch = [&] { job.launch(version, count); };
      add_row(version.name,
              role == Role::baseline ? median_of_three_ms(request, launch)
                                     : request.median_ms(launch, 201),
              role);
    };
    measure(sum_baseline, Role::baseline);
    for (const SumVersion& version : sum_versions) {
      if (support::is_ready_to_time(version.name)) measure(version, Role::version);
    }
    if (!request.is_on_gpu()) continue;
    measure({"CUB", sum_by_cub}, Role::peer);
    add_row("copy bandwidth", bytes / bytes_a_millisecond, Role::limit);
  }
}

void time_networks(support::Request& request, Table& table) {
  constexpr Shape shape{91, 109, 91, 2, 2, 2};  // A whole head, in the usual standard space.
  const std::string size = size_name(shape);
  if (!request.wants(size)) return;
  const double pairs = std::pow(voxel_count(shape), 2);
  NetworkJob job(shape);
  const auto measure = [&](const char* name, const std::function<void()>& launch, Role role) {
    if (!request.wants(name, size)) return;
    if (request.is_on_gpu()) job.check(name, launch);
    const float ms =
        role == Role::peer ? request.median_ms(launch) : median_of_three_ms(request, launch);
    // An FFT never looks at a pair, so it has no such rate.
    table.push_back({name, size, ms, role, role == Role::peer ? 0 : 1e-12 * pairs, "T pairs/s"});
  };
  if (support::has_baselines) {
    measure(baseline.name, job.launcher(baseline.network), Role::baseline);
  } else {
    support::leave_out_baseline(baseline.name);
  }
  for (const NetworkVersion& version : network_versions) {
    if (support::is_ready_to_time(version.name)) {
      measure(version.name, job.launcher(version.network), Role::version);
    }
  }
  if (!request.is_on_gpu()) return;
  table.push_back({"FMA limit", size, pairs / support::multiply_adds_a_millisecond(), Role::limit,
                   1e-12 * pairs, "T pairs/s"});
  if (const auto by_fft = plan_network_by_fft(shape)) {
    measure("cuFFT convolution", job.launcher(by_fft), Role::peer);
  } else {
    fmt::print(stderr, "cuFFT is not installed, so its row is left out\n");
  }
}

Table time_all(support::Request& request) {
  Table table;
  time_sums(request, table);
  time_networks(request, table);
  return table;
}

}  // namespace
}  // namespace reduction

int main(int argc, char** argv) {
  using reduction::run_once, reduction::time_all;
  return support::benchmark_main({"reduction_bench", run_once, time_all}, argc, argv);
}
