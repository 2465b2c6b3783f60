// The benchmark behind `./course bench scan`: the histogram, the scans, compaction and the sort,
// each beside CUB. Every element of every result is checked.

#include "app/bench_data.hpp"
#include "app/bench_peers.hpp"
#include "app/steps.hpp"

#include <driver/benchmark.hpp>
#include <driver/signals.hpp>

#include <fmt/format.h>

#include <cmath>

namespace scan {
namespace {

using driver::Purpose, driver::Role, driver::Wrong;

/// The size of a job, and what its input contains.
struct Input {
  std::size_t count;
  Pattern pattern;
  const char* items;  ///< Its name. A row is compared with the peer whose input has the same name.
};

/// Overwrites an output, so that a version cannot pass with the result of the one before it.
void spoil(Array& array) { CUDA_CHECK(cudaMemset(array.data(), 0xff, array.bytes())); }

struct Counting : driver::Job<Input, decltype(&histogram)> {
  Counting(Input input, Purpose why) : Job(input, why, {0, input.count}) {
    generate(values, size.pattern);
  }

  double work(Role /*role*/) const override { return 1e-9 * size.count; }
  double copy_ms() { return size.count / driver::bytes_a_millisecond(); }
  void launch() override { version(values.data(), size.count, bins.data()); }

  void check() override {
    spoil(bins);
    launch();
    const auto got = course::to_host(bins), correct = correct_bins(size.pattern, size.count);
    for (int bin = 0; bin < bin_count; ++bin) {
      if (got[bin] == correct[bin]) continue;
      throw Wrong(fmt::format("gave {} in bins[{}], but the correct count is {}", got[bin], bin,
                              correct[bin]));
    }
  }

  course::DeviceBuffer<std::uint8_t> values{size.count};
  Array bins{bin_count};
};

struct Scanning : driver::Job<Input, decltype(&exclusive_scan)> {
  Scanning(Input input, Purpose why)
      : Job(input, why, {0, (2 * input.count + scan_space(input.count)) * sizeof(unsigned)}) {
    if (why != Purpose::estimate) generate(values, size.pattern);
  }

  double work(Role /*role*/) const override { return 1e-9 * 2 * values.bytes(); }
  double scale() const override { return growth; }
  double copy_ms() { return 2 * values.bytes() / driver::bytes_a_millisecond(); }
  void launch() override { scan_first(size.count / parts()); }
  void scan_first(int count) { version(values.data(), count, sums.data(), space.data()); }

  /// The simulator must run every block of a kernel whose blocks wait for each other. So an
  /// estimate of the single-pass scan runs only one part of the array.
  int parts() const { return purpose == Purpose::estimate && version == single_pass_scan ? 32 : 1; }

  /// The time of the launches themselves, which a scan of one value shows, must count only once.
  void prepare() override {
    if (parts() == 1) return;
    const double fixed_ms = course::median_ms([&] { scan_first(1); }, 1, 0);
    const double part_ms = course::median_ms([&] { launch(); }, 1, 0);
    growth = (fixed_ms + parts() * (part_ms - fixed_ms)) / part_ms;
  }

  void check() override {
    spoil(sums);
    launch();
    if (const auto index = first_wrong_sum(sums))
      throw Wrong(fmt::format("is wrong in sums[{}]", *index));
  }

  driver::Deadline deadline{purpose == Purpose::measure ? 60U : 0U};  // A look-back can hang.
  Array values{size.count}, sums{size.count}, space{scan_space(size.count)};
  double growth = 1;
};

struct Compacting : driver::Job<Input, decltype(&compact)> {
  Compacting(Input input, Purpose why)
      : Job(input, why, {0, (2 * input.count + compact_space(input.count)) * sizeof(unsigned)}) {
    if (why != Purpose::estimate) generate(values, size.pattern);
  }

  /// Each value must be read, and half of them must be written.
  double work(Role /*role*/) const override { return 1e-9 * 1.5 * values.bytes(); }
  double copy_ms() { return 1.5 * values.bytes() / driver::bytes_a_millisecond(); }

  void launch() override {
    version(values.data(), size.count, threshold, kept.data(), kept_count.data(), space.data());
  }

  void check() override {
    spoil(kept);
    spoil(kept_count);
    launch();
    const unsigned got = course::to_host(kept_count).front(), correct = marked_count(size.count);
    if (got != correct)
      throw Wrong(fmt::format("kept {} values, but should keep {}", got, correct));
    if (const auto index = first_wrong_kept(kept))
      throw Wrong(fmt::format("is wrong in kept[{}]", *index));
  }

  /// An estimate's values are all 0. It keeps them, so that every warp still has values to move.
  unsigned threshold = purpose == Purpose::estimate ? 0 : mark;
  Array values{size.count}, kept{size.count}, kept_count{1}, space{compact_space(size.count)};
};

/// Each value is its key's place in the unsorted input.
struct Sorting : driver::Job<Input, decltype(&sort_pairs)> {
  Sorting(Input input, Purpose why) : Job(input, why, {0, bytes_for(input.count)}) {}

  static std::size_t bytes_for(std::size_t count) {
    return (2 * count + sort_space(count)) * sizeof(unsigned);
  }

  double work(Role /*role*/) const override { return 1e-9 * size.count; }
  void launch() override { version(keys.data(), values.data(), size.count, space.data()); }

  /// An estimate runs too few blocks to give the scatter its real places, so all pairs seem to land
  /// side by side. That is true only if the keys are equal.
  bool can_run() const override {
    return purpose != Purpose::estimate || size.pattern == Pattern::zeros;
  }

  void prepare() override {
    if (purpose == Purpose::estimate) return;
    generate(keys, size.pattern);
    generate(values, Pattern::indices);
  }

  void check() override {
    prepare();
    launch();
    if (const auto index = first_wrong_pair(keys, values, size.pattern)) {
      throw Wrong(fmt::format(
          "gave a pair at index {} that is out of order, or is not in the input", *index));
    }
  }

  Array keys{size.count}, values{size.count}, space{sort_space(size.count)};
};

constexpr std::size_t counted_count = 1 << 17;

/// Returns 2^28, unless the GPU has too little memory for the sort, which is the largest job.
std::size_t timed_count() {
  std::size_t count = 1 << 28, free = 0, total = 0;
  if (driver::device().is_simulator) return count;
  CUDA_CHECK(cudaMemGetInfo(&free, &total));
  while (count > counted_count && Sorting::bytes_for(count) > free / 10 * 9) count /= 2;
  return count;
}

/// Work is counted on a small input that is like the first of `inputs`.
template <typename Job>
driver::Table<Job> table_of(const std::vector<Input>& inputs, const char* unit) {
  driver::Table<Job> table;
  table.name_of = [](Input input) {
    return fmt::format("2^{} {}", std::ilogb(input.count), input.items);
  };
  table.sizes = inputs;
  table.counted_size = {counted_count, inputs.front().pattern, inputs.front().items};
  table.unit = unit;
  return table;
}

}  // namespace
}  // namespace scan

driver::Benchmark driver::benchmark() {
  using namespace scan;
  // The arrays are far larger than the cache, so an estimate needs no run to fill it.
  constexpr Method usual{25, 3, Clock::device, false}, few_runs{9, 1, Clock::device, false};
  const std::size_t count = timed_count();

  auto counting = table_of<Counting>({{count, Pattern::uniform_bytes, "uniform bytes"},
                                      {count, Pattern::skewed_bytes, "skewed bytes"}},
                                     "GB/s");
  counting.rows = {{"histogram", Role::version, histogram, usual},
                   {"CUB histogram", Role::peer, histogram_by_cub},
                   {"copy bandwidth", &Counting::copy_ms}};

  auto scanning = table_of<Scanning>({{count, Pattern::random, "values"}}, "GB/s");
  scanning.rows = {{"scan", Role::version, exclusive_scan, usual},
                   {"single-pass", Role::version, single_pass_scan, usual},
                   {"CUB scan", Role::peer, scan_by_cub},
                   {"copy bandwidth", &Scanning::copy_ms}};

  auto compacting = table_of<Compacting>({{count, Pattern::marked, "values, half kept"}}, "GB/s");
  compacting.rows = {{"compact", Role::version, compact, usual},
                     {"CUB select", Role::peer, compact_by_cub},
                     {"copy bandwidth", &Compacting::copy_ms}};

  auto sorting = table_of<Sorting>(
      {{count, Pattern::random, "pairs"}, {count, Pattern::zeros, "pairs, equal keys"}},
      "G pairs/s");
  sorting.rows = {{"sort", Role::version, sort_pairs, few_runs},
                  {"onesweep", Role::example, sort_pairs_tuned, few_runs},
                  {"CUB sort", Role::peer, sort_by_cub, few_runs}};
  sorting.rows[1].unmet_need = device().is_simulator ? "a GPU" : "";
  return {"scan", {counting, scanning, compacting, sorting}};
}
