#include "app/steps.hpp"

#include <driver/device.hpp>

#include <course/benchmark.hpp>
#include <course/transfers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace scan {
namespace {

using Array = course::DeviceBuffer<unsigned>;

/// One run of one task.
class Step {
 public:
  explicit Step(std::string task) : task_(std::move(task)) { driver::require_started(task_); }

  /// On a GPU, the first call also loads the kernels. So it is not timed, and is repeated.
  void run(
      const std::function<void()>& launch, const std::function<void()>& prepare = [] {}) {
    ms_ = course::median_ms_after(prepare, launch, 1, driver::device().is_simulator ? 0 : 1);
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw std::runtime_error(fmt::format("the task {} is wrong: {}. Nothing was saved; {}", task_,
                                         cause, driver::see_check()));
  }

  /// `got` may be longer than `correct`.
  void expect(const char* array, const Numbers& got, const Numbers& correct) const {
    const auto [right, wrong] = std::mismatch(correct.begin(), correct.end(), got.begin());
    if (right == correct.end()) return;
    fail(fmt::format("{}[{}] is {}, but the CPU gives {}", array, wrong - got.begin(), *wrong,
                     *right));
  }

  void report(const std::string& work) const {
    fmt::print("{}: {}, in {}{:.3f} ms on {}; the CPU agrees\n", task_, work,
               driver::device().is_simulator ? "an estimated " : "", ms_, driver::device().name);
  }

 private:
  std::string task_;
  double ms_ = 0;
};

}  // namespace

Numbers checked_histogram(const std::vector<std::uint8_t>& values) {
  Step step("histogram");
  const auto input = course::to_device(values);
  Array bins(bin_count);
  step.run([&] { histogram(input.data(), values.size(), bins.data()); });

  Numbers correct(bin_count);
  for (const std::uint8_t value : values) ++correct[value];
  Numbers got = course::to_host(bins);
  step.expect("bins", got, correct);
  step.report(fmt::format("counted {} bytes", values.size()));
  return got;
}

Numbers checked_scan(const Numbers& values, const std::string& task) {
  const auto version = driver::choose_version(scans, task);
  Step step(version.name);
  const Array input = course::to_device(values);
  Array sums(values.size()), space(scan_space(values.size()));
  step.run([&] { version.call(input.data(), values.size(), sums.data(), space.data()); });

  Numbers correct(values.size());
  std::exclusive_scan(values.begin(), values.end(), correct.begin(), 0U);
  Numbers got = course::to_host(sums);
  step.expect("sums", got, correct);
  step.report(fmt::format("scanned {} values", values.size()));
  return got;
}

Numbers checked_compact(const Numbers& values, unsigned threshold) {
  Step step("compact");
  const Array input = course::to_device(values);
  Array kept = course::zeroed<unsigned>(values.size()), count(1);
  Array space(compact_space(values.size()));
  step.run([&] {
    compact(input.data(), values.size(), threshold, kept.data(), count.data(), space.data());
  });

  Numbers correct;
  std::copy_if(values.begin(), values.end(), std::back_inserter(correct),
               [&](unsigned value) { return value >= threshold; });
  step.expect("kept_count", course::to_host(count), {static_cast<unsigned>(correct.size())});
  Numbers got = course::to_host(kept);
  step.expect("kept", got, correct);
  got.resize(correct.size());
  step.report(fmt::format("kept {} of {} values", got.size(), values.size()));
  return got;
}

Numbers checked_order(const Numbers& keys, const std::string& name) {
  const auto version = driver::choose_version(sorts, "sort");
  Step step(version.title());
  const std::size_t count = keys.size();
  Numbers order(count);
  std::iota(order.begin(), order.end(), 0U);
  Array device_keys(count), values(count), space(sort_space(count));
  step.run([&] { version.call(device_keys.data(), values.data(), count, space.data()); },
           [&] {
             device_keys.copy_from(keys.data());
             values.copy_from(order.data());
           });

  // If every pair is from the input, and the pairs rise strictly, then none is lost or repeated.
  const Numbers sorted = course::to_host(device_keys);
  values.copy_to(order.data());
  for (std::size_t i = 0; i < count; ++i) {
    if (order[i] >= count || sorted[i] != keys[order[i]]) {
      step.fail(fmt::format("the pair at index {} is not in the input", i));
    }
    if (i > 0 && std::pair(sorted[i], order[i]) <= std::pair(sorted[i - 1], order[i - 1])) {
      step.fail(fmt::format("the pairs at {} and {} are in the wrong order", i - 1, i));
    }
  }
  step.report(fmt::format("ordered {} pairs by {}", count, name));
  return order;
}

}  // namespace scan
