/// @file
/// The launches and copies that may still be running, and which of them are ordered by streams.
#pragma once

#include <deque>
#include <map>

#include "execution/state.hpp"

namespace sim {

/// Ticks whenever something happens that can order two accesses. It is no measure of duration.
using Time = std::uint64_t;

using StreamNumber = std::uint64_t;

/// For each stream, the start of its latest work that is known to be over.
using Frontier = std::map<StreamNumber, Time>;

/// One launch, copy or memset.
struct Work {
  struct Residency {
    Time start = 0;
    std::uint64_t block = 0;  ///< Its index in the grid, with x fastest.
  };

  StreamNumber stream = 0;
  HostStack submitted_at;
  Time start = 0;
  Time end = UINT64_MAX;    ///< The next work's start.
  double microseconds = 0;  ///< When it ends on the card that is modelled.

  std::uint64_t lone_bytes = 0;  ///< Of a copy to or from the host, until it meets a kernel.

  bool is_node = HostStack::replayed != nullptr;  ///< Of a graph.
  bool is_staged = false;  ///< A cudaMemcpy from pageable memory, which has returned.

  const Kernel* kernel = nullptr;  ///< This and the rest are of a launch, once it has started.
  Shape shape{};
  std::vector<std::vector<Residency>> places{};  ///< The blocks that each place has run.

  /// Such as "kernel scale" or "cudaMemcpyAsync".
  [[nodiscard]] std::string name() const {
    return kernel != nullptr ? "kernel " + kernel->name : submitted_at.cuda_call();
  }

  /// The block that held the resident thread `slot` at `time`, and which of its threads that was.
  [[nodiscard]] const Residency& block_of(unsigned slot, Time time) const;
  [[nodiscard]] unsigned thread_of(unsigned slot) const { return slot % slots_a_block(); }

  [[nodiscard]] unsigned slots_a_block() const { return shape.warps_a_block() * warp_size; }
};

class WorkLog {
 public:
  [[nodiscard]] Time now() const { return now_; }
  Time tick();

  /// Makes `work` the current one. It follows all that `after` holds, which then holds it too.
  void begin(Work work, Frontier& after);
  [[nodiscard]] Work& current() { return unfinished_.rbegin()->second; }

  /// Returns the bytes of the copies that the current work lets run beside a kernel for the first
  /// time: its own, or if it is a launch those of earlier copies.
  std::uint64_t take_overlapped_bytes();

  /// The host has waited for everything in `frontier`.
  void finish(const Frontier& frontier);

  /// Whether the host has waited for everything in `frontier`.
  [[nodiscard]] bool is_over(const Frontier& frontier) const;

  /// Whether a wait for `frontier` would take time. The call that staged a copy has paid for it.
  [[nodiscard]] bool keeps_host_waiting(const Frontier& frontier) const;

  /// Adds `from` to `into`, and leaves out what the host has waited for.
  void merge(Frontier& into, const Frontier& from) const;

  /// When the last of `frontier` ends on the card that is modelled; 0 if the host has waited for
  /// it.
  [[nodiscard]] double microseconds_of(const Frontier& frontier) const;

  /// Everything that has been submitted.
  [[nodiscard]] Frontier everything() const;

  /// All that happened before this time is ordered before the current work.
  [[nodiscard]] Time horizon() const { return horizon_; }

  /// The host has waited for all that happened before this time.
  [[nodiscard]] Time host_horizon() const {
    return unfinished_.empty() ? now_ + 1 : unfinished_.begin()->first;
  }

  /// The work that ran at `time`, if the host has not waited for it.
  [[nodiscard]] const Work* unfinished(Time time) const;

  /// The same, if it is not ordered before the current work either.
  [[nodiscard]] const Work* concurrent(Time time) const;

 private:
  void forget_oldest_of(StreamNumber stream);

  Time now_ = 0;
  Time horizon_ = 0;
  Frontier before_current_;
  std::map<Time, Work> unfinished_;
  std::map<StreamNumber, std::deque<Time>> streams_;
};

}  // namespace sim
