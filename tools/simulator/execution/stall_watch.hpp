/// @file
/// Proves that a launch will never end, where that can be proved, and explains why.
#pragma once

#include <memory>

#include "execution/interpreter.hpp"

namespace sim {

using Blocks = std::vector<std::unique_ptr<Block>>;

/// While no memory changes and no block ends, a warp that comes back to a state that it was in
/// before will go round for ever. A state is the places of its lanes and those registers that
/// steer them, so a spin that counts its tries is still caught, and one with a deadline is not.
class StallWatch {
 public:
  explicit StallWatch(Launch& launch) : launch_(launch) {}

  void note_slice(Warp& warp, SliceEnd end);

  /// To be called when every resident block has had a turn.
  bool is_stuck_after_round();

  /// Forgets what it has seen, for a round that proves nothing.
  void start_over();

  /// Whether the stalled threads run this instruction.
  [[nodiscard]] bool is_repeated(const Instruction& instruction) const {
    return repeated_[launch_.kernel.index_of(instruction)];
  }

  /// The branch by which the threads will leave their loop once they have counted enough tries,
  /// even if no memory changes. Null if there is none.
  [[nodiscard]] const Instruction* counted_way_out() const;

 private:
  /// Brent's search for a cycle, in one warp's states.
  struct Cycle {
    std::uint64_t samples = 0;
    std::uint64_t marked_state = 0;
    bool is_closed = false;
  };

  void start_watching();
  [[nodiscard]] bool ran_lately(std::size_t position) const;
  [[nodiscard]] std::uint64_t state_of(const Warp& warp) const;

  Launch& launch_;
  std::uint64_t changes_ = 0;
  std::uint64_t quiet_rounds_ = 0;
  std::uint64_t quiet_since_ = 0;
  std::vector<Tally> tallies_before_;
  std::vector<bool> repeated_;  ///< Empty until warps are being watched.
  std::vector<Slot> steering_;
  std::vector<Cycle> cycles_;  ///< By a warp's number.
  bool watches_clock_ = false;
  bool is_anyone_working_ = false;
};

/// For a block whose threads all wait at barriers and shuffles that cannot complete.
Fault explain_blocked(const Block& block);

/// For a launch that `watch` has found stuck, with `unstarted` blocks that found no room.
Fault explain_stall(const Blocks& blocks, const StallWatch& watch, std::uint64_t unstarted);

}  // namespace sim
