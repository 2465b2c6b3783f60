#include "execution/scheduler.hpp"

#include <fmt/format.h>

#include "execution/block.hpp"
#include "execution/interpreter.hpp"

namespace sim {
namespace {

constexpr std::uint64_t warp_slice = 4096;
/// A block runs this long before the next has its turn, which keeps its registers in the cache.
constexpr std::uint64_t block_slice = 256 * 1024;
/// Enough to tell how widespread a fault is; going on could take for ever, as the reads give 0.
constexpr std::uint64_t most_refused_accesses = 100'000;

class Scheduler {
 public:
  Scheduler(Launch& launch, const Schedule& schedule)
      : launch_(launch),
        schedule_(schedule),
        start_(launch.clock),
        unstarted_(volume(launch.shape.grid)),
        block_order_(schedule.order, unstarted_) {
    const std::uint64_t threads = volume(launch.shape.block);
    const std::uint64_t room =
        device::multiprocessors *
        device::resident_blocks(
            threads, launch.kernel.static_shared_bytes() + launch.shape.dynamic_shared_bytes);
    for (unsigned place = 0; place < room && unstarted_ > 0; ++place) {
      start_next(*resident_.emplace_back(make_block(launch, place % device::multiprocessors)));
    }
    const std::uint64_t warps = (threads + warp_size - 1) / warp_size;
    Permutation order(schedule.order, warps);
    while (warp_order_.size() < warps) warp_order_.push_back(order.next());
  }

  void run() {
    while (!resident_.empty()) {
      for (const std::unique_ptr<Block>& block : resident_) {
        run_turn(*block);
        if (launch_.refused_accesses >= most_refused_accesses) return;
        if (block->live_threads > 0) continue;
        launch_.last_progress = launch_.clock;
        if (unstarted_ > 0) start_next(*block);
      }
      std::erase_if(resident_, [](const auto& block) { return block->live_threads == 0; });
    }
  }

 private:
  void start_next(Block& block) {
    start_block(block, launch_, block_order_.next());
    --unstarted_;
  }

  void run_turn(Block& block) {
    const std::uint64_t deadline = launch_.clock + block_slice;
    for (bool polling = false; block.live_threads > 0 && !polling && launch_.clock < deadline;) {
      const std::uint64_t before = launch_.clock;
      for (const std::uint64_t index : warp_order_) {
        Warp& warp = block.warps[index];
        if (warp.ready.empty()) continue;
        stop_if_endless(warp);
        polling |= run_slice(warp, warp_slice) == SliceEnd::polling;
      }
      if (launch_.clock == before) stop_deadlocked(block);
    }
  }

  void stop_if_endless(Warp& warp) const {
    const std::uint64_t idle = launch_.clock - launch_.last_progress;
    const bool over_limit = launch_.clock - start_ > schedule_.instruction_limit;
    if (!over_limit && idle <= schedule_.idle_limit) return;
    const Path path = warp.ready.take();
    const std::string why =
        over_limit ? "reached the limit on instructions"
                   : fmt::format("ran {} million instructions with no result", idle / 1'000'000);
    stop_kernel(warp, *path.at, "timeout",
                fmt::format("kernel {} {}; {} was still running here", launch_.kernel.name, why,
                            describe_thread(warp, first_lane(path.lanes))),
                "look for a loop that never ends, or for work that many threads repeat");
  }

  /// No thread of the block can run, and only its own threads could change that.
  [[noreturn]] void stop_deadlocked(const Block& block) const {
    std::optional<Fault> fault;
    std::vector<const Instruction*> told;
    for (const Warp& warp : block.warps) {
      for (const auto* waiting : {&warp.at_warp_sync, &warp.at_barrier}) {
        for (const Path& path : *waiting) {
          if (std::find(told.begin(), told.end(), path.at) != told.end()) continue;
          told.push_back(path.at);
          Fault wait = launch_.kernel.fault_at(
              *path.at, "deadlock",
              describe_thread(warp, first_lane(path.lanes)) + " waits here for ever",
              "every thread that a barrier or a mask names must reach it");
          if (fault) {
            fault->notes.push_back({wait.where, wait.message});
          } else {
            fault = std::move(wait);
          }
        }
      }
    }
    throw KernelStopped{fault.value()};
  }

  Launch& launch_;
  const Schedule& schedule_;
  std::uint64_t start_;
  std::uint64_t unstarted_;
  Permutation block_order_;
  std::vector<std::uint64_t> warp_order_;
  std::vector<std::unique_ptr<Block>> resident_;
};

}  // namespace

std::optional<Fault> run_launch(Launch& launch, const Schedule& schedule) {
  launch.tallies.assign(launch.kernel.code.size(), {});
  launch.last_progress = launch.clock;
  for (Observer* observer : launch.observers) observer->on_launch_start(launch);
  std::optional<Fault> fault;
  try {
    Scheduler(launch, schedule).run();
  } catch (KernelStopped& stopped) {
    fault = std::move(stopped.fault);
  }
  for (Observer* observer : launch.observers) observer->on_launch_end(launch);
  return fault;
}

}  // namespace sim
