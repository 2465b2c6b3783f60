#include "execution/scheduler.hpp"

#include <fmt/format.h>

#include <numeric>
#include <random>

#include "execution/stall_watch.hpp"

namespace sim {
namespace {

constexpr std::uint64_t warp_slice = 4096;
/// A block runs this long before the next has its turn, which keeps its registers in the cache.
constexpr std::uint64_t block_slice = 128 * 1024;
/// Enough to tell how widespread a fault is; going on could take for ever, as the reads give 0.
constexpr std::uint64_t most_refused_accesses = 100'000;
/// The longest that a straggler is held, for waits that cannot be proved to last for ever.
constexpr std::uint64_t most_straggling_rounds = 1 << 16;
constexpr std::uint64_t most_straggling_nanoseconds = std::uint64_t{1} << 42;  // Over an hour.

/// Visits each of 0 to `count` - 1 once. It stores no list, since a grid can be huge.
class Permutation {
 public:
  Permutation(const Order& order, std::uint64_t count) : count_(count) {
    if (order.kind == Order::Kind::descending) next_ = stride_ = count - 1;
    if (order.kind != Order::Kind::seeded) return;
    std::mt19937_64 random(order.seed);
    next_ = random() % count;
    stride_ = random() % count;
    while (std::gcd(stride_, count) != 1) ++stride_;
  }

  /// After `count` calls it starts over.
  std::uint64_t next() {
    const std::uint64_t current = next_;
    next_ = (next_ + stride_) % count_;
    return current;
  }

 private:
  std::uint64_t count_;
  std::uint64_t next_ = 0;
  std::uint64_t stride_ = 1;
};

class Scheduler {
 public:
  Scheduler(Launch& launch, const Schedule& schedule)
      : launch_(launch),
        schedule_(schedule),
        start_(launch.clock),
        unstarted_(volume(launch.shape.grid)),
        // CUB's scans count on the order in which NVIDIA's own cards start blocks.
        block_order_(launch.kernel.is_from_library ? Order{} : schedule.order, unstarted_),
        watch_(launch),
        holdups_(launch, schedule) {
    launch.atomics_descend = schedule.order.kind == Order::Kind::descending;
    const std::uint64_t room =
        schedule.next_block ? 1 : room_for_blocks(launch.kernel, launch.shape);
    for (unsigned place = 0; place < room && unstarted_ > 0; ++place) {
      start_next(*resident_.emplace_back(make_block(launch, place)));
    }
    const unsigned warps = launch.shape.warps_a_block();
    Permutation order(schedule.order, warps);
    while (warp_order_.size() < warps) warp_order_.push_back(order.next());
  }

  void run() {
    while (!resident_.empty()) {
      for (const std::unique_ptr<Block>& block : resident_) {
        run_turn(*block);
        if (launch_.refused_accesses >= most_refused_accesses) return;
        if (block->live_threads > 0) continue;
        launch_.idle_work = 0;
        ++launch_.changes;
        if (holdups_.holds_straggler()) ++launch_.overtaking_blocks;
        launch_.tell(&Observer::on_block_end, *block);
        if (unstarted_ > 0 || schedule_.next_block) start_next(*block);
      }
      std::erase_if(resident_, [](const auto& block) { return block->live_threads == 0; });
      if (holdups_.holds_straggler()) {
        wait_for_straggler();
      } else if (holdups_.end_round()) {
        watch_.start_over();
      } else if (watch_.is_stuck_after_round()) {
        throw KernelStopped{explain_stall(resident_, watch_, unstarted_)};
      }
    }
  }

 private:
  void start_next(Block& block) {
    const std::optional<std::uint64_t> index =
        schedule_.next_block ? schedule_.next_block() : block_order_.next();
    if (!index) return;
    start_block(block, launch_, *index);
    if (unstarted_ > 0) --unstarted_;
    launch_.tell(&Observer::on_block_start, block);
  }

  /// Ends a round that the straggler has missed.
  void wait_for_straggler() {
    if (straggling_rounds_ < schedule_.brief_rounds && !watch_.is_stuck_after_round() &&
        launch_.skipped_time < most_straggling_nanoseconds) {
      if (++straggling_rounds_ < most_straggling_rounds) return;
      if (const Instruction* way_out = watch_.counted_way_out()) {
        throw KernelStopped{
            launch_.kernel.fault_at(*way_out, FaultKind::global_race,
                                    "this loop gives up after a number of tries, so it does not "
                                    "wait long enough for a slow block",
                                    "remove the limit on tries, and wait until the flag or counter "
                                    "has the expected value")};
      }
    }
    holdups_.release_straggler();
    watch_.start_over();
  }

  /// Ends with some lane ready to run, unless the block has ended.
  void run_turn(Block& block) {
    const std::uint64_t deadline = launch_.clock + block_slice;
    for (bool polling = false; block.live_threads > 0 && !polling && launch_.clock < deadline;) {
      for (const std::uint64_t index : warp_order_) {
        Warp& warp = block.warps[index];
        if (warp.ready.empty()) continue;
        stop_if_over_limit(warp);
        const std::uint64_t before = launch_.clock;
        const SliceEnd end = run_slice(warp, warp_slice, holdups_);
        launch_.idle_work += launch_.clock - before;
        watch_.note_slice(warp, end);
        polling |= end == SliceEnd::polling || end == SliceEnd::held;
      }
      const auto is_blocked = [](const Warp& warp) { return warp.ready.empty(); };
      if (block.live_threads > 0 &&
          std::all_of(block.warps.begin(), block.warps.end(), is_blocked)) {
        throw KernelStopped{explain_blocked(block)};
      }
    }
  }

  void stop_if_over_limit(Warp& warp) const {
    const bool over_limit = launch_.clock - start_ > schedule_.instruction_limit;
    if (!over_limit && launch_.idle_work <= schedule_.idle_limit) return;
    const Path path = warp.ready.take();
    const char* const why =
        over_limit ? "reached the limit on instructions"
                   : "has run for a very long time without finishing a block or accessing new data";
    stop_kernel(
        warp, first_lane(path.lanes), *path.at, FaultKind::timeout,
        fmt::format("kernel {} {}; {} was still running here", launch_.kernel.name, why,
                    describe_thread(warp, first_lane(path.lanes))),
        over_limit
            ? "look for a loop that never ends, or for work that many threads repeat"
            : "look for a loop that never ends. If the kernel is only slow, set COURSE_SIM_LIMIT "
              "to the number of warp instructions that the program may run");
  }

  Launch& launch_;
  const Schedule& schedule_;
  std::uint64_t start_;
  std::uint64_t unstarted_;
  std::uint64_t straggling_rounds_ = 0;
  Permutation block_order_;
  std::vector<std::uint64_t> warp_order_;
  Blocks resident_;
  StallWatch watch_;
  Holdups holdups_;
};

}  // namespace

std::optional<Fault> run_launch(Launch& launch, const Schedule& schedule) {
  launch.tallies.assign(launch.kernel.code.size(), {});
  launch.tell(&Observer::on_launch_start, launch);
  std::optional<Fault> fault;
  std::optional<Scheduler> scheduler;  // Observers may still look at its blocks, at the end.
  try {
    scheduler.emplace(launch, schedule).run();
  } catch (KernelStopped& stopped) {
    fault = std::move(stopped.fault);
  }
  launch.tell(&Observer::on_launch_end, launch);
  return fault;
}

}  // namespace sim
