#include "timing/record/sampler.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "program/control_flow.hpp"
#include "timing/code/facts.hpp"

namespace sim::timing {
namespace {

constexpr std::uint64_t longest_block = 2'000'000;
constexpr std::uint64_t fewest_chosen = 24;
constexpr std::uint64_t most_chosen = 4096;
/// The simulator does this many of a tensor core's multiply-adds in the time of a plain
/// instruction.
constexpr std::uint64_t multiply_adds_per_instruction = 8;
constexpr double wanted_precision = 0.015;  ///< The standard error of the mean length, as a share.

std::vector<bool> comparisons_that_end_outer_loops(const Kernel& kernel) {
  const Facts facts(kernel);
  std::vector<bool> found(kernel.code.size());
  for (const Loop& loop : kernel.loops) {
    const auto surrounds = [&](const Loop& other) {
      return &other != &loop && other.first <= loop.first && loop.last <= other.last;
    };
    if (std::ranges::any_of(kernel.loops, surrounds)) continue;
    for (const std::uint32_t branch : tests_of(kernel, loop)) {
      for (const std::uint32_t writer : facts.writers(kernel.code[branch].guard)) {
        const Opcode op = facts.opcode(writer);
        if (op.is("setp") && !op.is_float() && loop.holds(kernel.code[writer]))
          found[writer] = true;
      }
    }
  }
  return found;
}

std::uint64_t tensor_operations_of(const Launch& launch) {
  std::uint64_t operations = 0;
  if (launch.kernel.matrix_operations.empty()) return 0;
  for (std::size_t i = 0; i < launch.tallies.size(); ++i)
    operations += launch.tallies[i].warps * launch.kernel.code[i].tensor_operations;
  return operations;
}

}  // namespace

Sampler::Sampler(const Launch& launch, std::uint64_t budget)
    : launch_(launch),
      budget_(budget),
      started_at_(launch.clock),
      blocks_(volume(launch.shape.grid)),
      stride_(static_cast<std::uint64_t>(static_cast<double>(blocks_) / std::numbers::phi)),
      next_(blocks_ / 2),
      is_gauge_(comparisons_that_end_outer_loops(launch.kernel)) {
  while (std::gcd(stride_, blocks_) != 1) ++stride_;
}

bool Sampler::are_blocks_alike() const {
  const auto count = static_cast<double>(chosen_);
  const double mean = lengths_ / count, variance = squared_lengths_ / count - mean * mean;
  return chosen_ >= fewest_chosen && variance / count <= std::pow(wanted_precision * mean, 2);
}

std::optional<std::uint64_t> Sampler::next_block(bool has_atomics) {
  const std::uint64_t spent =
      launch_.clock - started_at_ + tensor_operations_of(launch_) / multiply_adds_per_instruction;
  if (upcoming_.empty()) {
    const auto length = static_cast<double>(chosen_ == 0 ? 0 : launch_.clock - block_started_at_);
    lengths_ += length;
    squared_lengths_ += length * length;
    if (!has_atomics && are_blocks_alike()) return std::nullopt;
    if (spent > budget_ || chosen_ == std::min(blocks_, most_chosen)) return std::nullopt;
    if (chosen_++ == 1) needs_neighbours_ = spent < budget_ / 16 && blocks_ > 4 * fewest_chosen;
    upcoming_.assign(1, std::exchange(next_, (next_ + stride_) % blocks_));
    const Dim3& grid = launch_.shape.grid;
    std::uint64_t distance = 1;
    for (unsigned axis = 0; axis < grid.size() && needs_neighbours_; distance *= grid[axis++]) {
      if (point_in(grid, upcoming_[0])[axis] > 0) upcoming_.push_back(upcoming_[0] - distance);
    }
  }
  block_started_at_ = launch_.clock;
  gauges_.clear();
  const std::uint64_t block = upcoming_.back();
  upcoming_.pop_back();
  return block;
}

std::optional<double> Sampler::foresee(const Warp& warp, std::uint32_t position, LaneMask lanes,
                                       std::uint64_t length) {
  if (warp.index != 0 || !is_gauge_[position]) return std::nullopt;
  const Instruction& comparison = launch_.kernel.code[position];
  const auto difference = warp.registers.get(comparison.operands[1], first_lane(lanes)) -
                          warp.registers.get(comparison.operands[2], first_lane(lanes));
  const std::int64_t gap = comparison.operands[1].width == 8
                               ? static_cast<std::int64_t>(difference)
                               : static_cast<std::int32_t>(difference);
  Gauge& gauge = gauges_[position];
  if (gauge.visits++ == 0) gauge.first_length = length;
  const std::int64_t step = std::exchange(gauge.gap, gap) - gap;
  const bool is_steady = std::exchange(gauge.step, step) == step && step != 0 && gauge.visits >= 3;
  if (!is_steady || gap / step <= 0 || launch_.clock - block_started_at_ < longest_block)
    return std::nullopt;

  const double per_round =
      static_cast<double>(length - gauge.first_length) / static_cast<double>(gauge.visits - 1);
  return 1 + static_cast<double>(gap) / static_cast<double>(step) * per_round /
                 static_cast<double>(length);
}

}  // namespace sim::timing
