// The benchmark behind `./course bench block-sync`: the cost of synchronising a whole grid.

#include "app/barrier_kernel.hpp"
#include "app/relay.cuh"

#include <driver/benchmark.hpp>
#include <driver/signals.hpp>

#include <cooperative_groups.h>

namespace block_sync {
namespace {

using driver::Purpose;

__global__ void empty_kernel() {}

__device__ void library_barrier(BarrierState*) { cooperative_groups::this_grid().sync(); }

/// Represents the version that has no barrier, and uses one launch per round.
RelayKernels no_kernels() { return {}; }

/// Rounds that only synchronise, with one block on each multiprocessor.
struct Rounds : driver::Job<unsigned, RelayKernels (*)()> {
  using Job::Job;

  /// All rounds are alike, so an estimate runs only a tenth of them.
  double scale() const override { return purpose == Purpose::estimate ? 10 : 1; }

  void launch() override {
    const unsigned rounds = size / scale();
    if (version != no_kernels) return relay.run(version().bare, rounds);
    for (unsigned round = 0; round < rounds; ++round) empty_kernel<<<blocks, threads>>>();
    CUDA_CHECK(cudaGetLastError());
  }

  void check() override {
    if (version == no_kernels) {
      launch();
    } else {
      relay = Relay(blocks, threads);  // A barrier cannot continue from another barrier's state.
      // Two of the counted rounds are checked. The others only synchronise, as a new launch does.
      Relay checked(blocks, threads);
      checked.run(version().checked, purpose == Purpose::count ? 2 : 100 * size);
      if (checked.stale_reads() > 0) throw driver::Wrong("let a thread read an out-of-date value");
      if (purpose == Purpose::count) relay.run(version().bare, size - 2);
    }
    CUDA_CHECK(cudaDeviceSynchronize());
  }

  driver::Deadline deadline{purpose == Purpose::measure ? 60U : 0U};
  unsigned blocks = course::multiprocessor_count(), threads = 256;
  Relay relay{blocks, threads};
};

}  // namespace
}  // namespace block_sync

driver::Benchmark driver::benchmark() {
  using namespace block_sync;
  Table<Rounds> waits;
  waits.name_of = [](unsigned rounds) {
    return std::to_string(rounds) + " rounds of " + std::to_string(device().multiprocessors) +
           " blocks";
  };
  waits.sizes = {1000};
  waits.counted_size = 100;
  waits.counted_name = "100 rounds";
  waits.rows = {{"relaunch", Role::baseline, no_kernels},
                {"grid.sync()", Role::peer, relay_kernels<library_barrier>},
                {"barrier", Role::version, kernels_with_barrier},
                {"tuned", Role::example, kernels_with_tuned_barrier}};
  return {"block-sync", {waits}};
}
