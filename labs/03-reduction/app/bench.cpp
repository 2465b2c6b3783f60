// The benchmark behind `./course bench reduction`: the sums, and then the networks.

#include "app/bench_peers.hpp"
#include "app/comparison.hpp"
#include "app/tuned.hpp"

#include <driver/benchmark.hpp>
#include <driver/messages.hpp>

#include <numeric>

namespace reduction {
namespace {

using driver::Purpose, driver::Role;

/// The sum of 2 to the power `size` values. Each launch reads the next part of a large array, so
/// that its values are not already in the cache.
struct Adding : driver::Job<int, Sum> {
  Adding(int power, Purpose why) : Job(power, why, {0, bytes_for(power, why)}) {
    if (why == Purpose::estimate) return;  // A sum's time does not depend on its values.
    // The array repeats a pattern, because the host would need seconds to make all its values.
    pattern = driver::random_values(std::min<std::size_t>(values.size(), 1'000'003), 0.25f, 2);
    CUDA_CHECK(cudaMemcpy(values.data(), pattern.data(), pattern.size() * sizeof(float),
                          cudaMemcpyHostToDevice));
    for (std::size_t done = pattern.size(); done < values.size(); done *= 2) {
      const std::size_t bytes = std::min(done, values.size() - done) * sizeof(float);
      CUDA_CHECK(cudaMemcpy(values.data() + done, values.data(), bytes, cudaMemcpyDeviceToDevice));
    }
  }

  static std::size_t bytes_for(int power, Purpose why) {
    return sizeof(float) << (why == Purpose::count ? power : std::max(power, 28));
  }
  double work(Role /*role*/) const override { return 1e-9 * count * sizeof(float); }
  double copy_ms() { return count * sizeof(float) / driver::bytes_a_millisecond(); }

  /// A small sum takes less time on the GPU than the host needs to launch it. If the GPU were idle,
  /// the events would measure the host's speed, which differs between machines and between runs.
  void prepare() override { keep_device_busy(); }

  void launch() override {
    start = start + 2 * count <= values.size() ? start + count : 0;
    version(values.data() + start, count, parts.data(), sum.data());
  }

  void check() override {
    CUDA_CHECK(cudaMemset(sum.data(), 0xff, sum.bytes()));
    launch();
    const float got = course::to_host(sum).front();
    const double expected = sum_before(start + count) - sum_before(start);
    if (std::abs(got - expected) <= tolerance * expected) return;
    throw driver::Wrong(fmt::format("gave {}, but the correct sum is {}", got, expected));
  }

  /// Returns the correct sum of the array's values before the index `end`.
  double sum_before(std::size_t end) const {
    const std::size_t repeats = end / pattern.size(), rest = end % pattern.size();
    return repeats * std::accumulate(pattern.begin(), pattern.end(), 0.0) +
           std::accumulate(pattern.begin(), pattern.begin() + rest, 0.0);
  }

  std::size_t count = std::size_t{1} << size, start = 0;
  std::vector<float> pattern;
  course::DeviceBuffer<float> values{bytes_for(size, purpose) / sizeof(float)};
  course::DeviceBuffer<float> parts{max_parts}, sum{1};
};

/// The network of a volume in which every voxel is positive, so that no pair can be skipped.
struct Pairs : driver::Job<Shape, Network> {
  using Job::Job;

  /// An FFT does not process pairs, so it has no rate in pairs per second.
  double work(Role role) const override { return role == Role::peer ? 0 : 1e-12 * pairs; }
  double arithmetic_ms() { return pairs / driver::multiply_adds_a_millisecond(); }
  void launch() override { version(size, values.data(), {0, row_count(size)}, net.data()); }

  void check() override {
    CUDA_CHECK(cudaMemset(net.data(), 0xff, net.bytes()));
    launch();
    const std::vector<float> got = course::to_host(net);
    for (const float value : got) {
      if (std::isnan(value)) throw driver::Wrong("did not write some voxels");
    }
    const auto [verdict, checked, text] = compare_with_reference(volume, got);
    if (verdict == Comparison::Verdict::wrong) throw driver::Wrong("is wrong: " + text);
    if (verdict == Comparison::Verdict::imprecise) driver::warn(text);
  }

  double pairs = std::pow(voxel_count(size), 2);
  Volume volume{size, driver::random_values(voxel_count(size), 0.25f, 2)};
  course::DeviceBuffer<float> values = course::to_device(volume.values), net{values.size()};
};

void sum_by_tree_of_256(const float* values, std::size_t count, float* parts, float* sum) {
  sum_by_tree(values, count, 256, parts, sum);
}

/// Returns the row of a tuned version. The simulator's estimates are for the tasks, so it skips it.
template <typename Job>
driver::Row<Job> tuned_row(const char* name, typename Job::Version version, driver::Method how) {
  driver::Row<Job> row(name, Role::example, version, how);
  row.unmet_need = driver::device().is_simulator ? "a GPU" : "";
  return row;
}

/// Returns the other powers of 4 from 2^12 to 2^30, without the last if it does not fit.
std::vector<int> other_powers() {
  std::vector<int> powers{12, 14, 16, 18, 22, 24, 26};
  std::size_t free = 0, total = 0;
  CUDA_CHECK(cudaMemGetInfo(&free, &total));
  if (free / 10 * 9 > Adding::bytes_for(30, Purpose::measure)) powers.push_back(30);
  return powers;
}

}  // namespace
}  // namespace reduction

driver::Benchmark driver::benchmark() {
  using namespace reduction;
  const Row<Adding> tuned_sum = tuned_row<Adding>("tuned sum", sum_tuned, {201});
  const Row<Adding> cub{"CUB", Role::peer, sum_by_cub, {201}};
  Table<Adding> sums;
  sums.name_of = [](int power) { return fmt::format("2^{} floats", power); };
  sums.sizes = {28, 20};
  sums.counted_size = 18;
  sums.unit = "GB/s";
  sums.rows = {{"atomic-per-value", Role::baseline, sum_by_atomics, three_runs},
               {"tree", Role::version, sum_by_tree_of_256, {201}},
               {"shuffles", Role::version, sum_by_shuffles, {201}},
               tuned_sum,
               cub,
               {"copy bandwidth", &Adding::copy_ms}};

  Table<Adding> other_sums = sums;
  other_sums.sizes = other_powers();
  other_sums.rows = {tuned_sum, cub};

  Table<Pairs> networks;
  networks.name_of = size_name;
  networks.sizes = {{91, 109, 91, 2, 2, 2}};  // A whole head, in the usual standard space.
  networks.counted_size = {32, 8, 4, 2, 2, 2};
  networks.unit = "T pairs/s";
  networks.rows = {
      {"block-per-voxel", Role::baseline, has_baselines ? network_baseline : nullptr, three_runs},
      {"by-thread", Role::version, network_by_thread, three_runs},
      {"by-block", Role::version, network_by_block, three_runs},
      {"fast", Role::version, network_fast, three_runs},
      tuned_row<Pairs>("tuned network", network_tuned, {}),
      {"FMA limit", &Pairs::arithmetic_ms},
      {"cuFFT convolution", Role::peer, network_by_fft}};
  if (!has_baselines) return {"reduction", {sums, networks}};  // There is no tuned sum to compare.
  return {"reduction", {sums, other_sums, networks}};
}
