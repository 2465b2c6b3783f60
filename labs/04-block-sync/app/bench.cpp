// The benchmark behind `./course bench block-sync`: what it costs to make a whole grid wait.

#include "app/barrier_kernel.hpp"
#include "app/bench_peers.hpp"
#include "app/deadline.hpp"

#include <driver/benchmark_main.hpp>

#include <course/device_info.hpp>

#include <fmt/format.h>

#include <stdexcept>

namespace block_sync {
namespace {

constexpr unsigned threads = 256;
constexpr unsigned timed_rounds = 1000;

/// One block on each multiprocessor.
unsigned block_count() { return course::multiprocessor_count(); }

void check_relay(const char* name, RelayKernels kernels, unsigned rounds) {
  Relay relay(block_count(), threads);
  relay.run(kernels.checked, rounds);
  if (relay.stale_reads() > 0) {
    throw std::runtime_error(fmt::format("{} let stale reads through", name));
  }
}

std::string run_once(const std::string& name) {
  constexpr unsigned rounds = 100;
  if (name == "relaunch") {
    relaunch(block_count(), threads, rounds);
  } else if (name == "barrier") {
    // Two rounds are checked. The rest do nothing but wait, like a relaunch.
    check_relay("barrier", kernels_with_barrier(), 2);
    Relay(block_count(), threads).run(kernels_with_barrier().bare, rounds - 2);
  } else {
    support::reject_row(name);
  }
  CUDA_CHECK(cudaDeviceSynchronize());
  return fmt::format("{} rounds", rounds);
}

std::vector<course::BenchmarkRow> time_all(support::Request& request) {
  const Deadline deadline(60);
  const unsigned blocks = block_count();
  const std::string size = fmt::format("{} rounds of {} blocks", timed_rounds, blocks);
  // Every round is like the last, so an estimate runs a tenth of them.
  const unsigned rounds = request.is_on_gpu() ? timed_rounds : timed_rounds / 10;
  std::vector<course::BenchmarkRow> rows;
  const auto add_row = [&](const char* name, course::Role role, const std::function<void()>& run) {
    if (!request.wants_at_any_size(name)) return;
    rows.push_back({name, size, request.median_ms(run) * timed_rounds / rounds, role});
  };
  const auto measure = [&](const char* name, course::Role role, RelayKernels kernels) {
    if (request.is_on_gpu()) check_relay(name, kernels, 100 * timed_rounds);
    Relay relay(blocks, threads);
    add_row(name, role, [&] { relay.run(kernels.bare, rounds); });
  };
  add_row("relaunch", course::Role::baseline, [&] { relaunch(blocks, threads, rounds); });
  measure("grid.sync()", course::Role::peer, kernels_with_grid_sync());
  if (support::is_ready_to_time("barrier")) {
    measure("barrier", course::Role::version, kernels_with_barrier());
  }
  return rows;
}

}  // namespace
}  // namespace block_sync

int main(int argc, char** argv) {
  using block_sync::run_once, block_sync::time_all;
  return support::benchmark_main({"block_sync_bench", run_once, time_all}, argc, argv);
}
