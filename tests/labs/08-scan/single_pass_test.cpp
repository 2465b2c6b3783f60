#include "call_checks.hpp"
#include "scan.hpp"
#include "scan_checks.hpp"

#include <numeric>

namespace scan::grading {
namespace {

/// Even the largest tiles that fit in a block's shared memory need ten blocks for this.
constexpr Input long_input{150'001, Kind::distinct};

void check_contract() {
  harness::require_reader_fences();
  check_any_length(single_pass_scan);
  check_in_place(single_pass_scan);
}

/// While the first tile is late, no tile has an inclusive prefix. So a look-back from the last tile
/// must pass all the others, which are more than a warp or a small block can read at once.
void check_long_look_back(int tile_length) {
  const Input input{std::clamp(1'200'000, 40 * tile_length, 280 * tile_length), Kind::distinct};
  harness::trying(input.name("value") + ", on a large device, with a first tile that is slow");
  const Array values = input.numbers();
  harness::DeviceOutput<unsigned> sums(values), space(scan_space(input.count));
  harness::delay_next_signal();
  const auto call = [&] { single_pass_scan(sums.data(), input.count, sums.data(), space.data()); };
  if (!harness::run_unchecked(call)) return;

  Array expected(input.count);
  std::exclusive_scan(values.data(), values.data() + input.count, expected.data(), 0U);
  if (const Array got = sums.read(); got != expected) {
    harness::expect_equal_values("sums", got, expected,
                                 "The nearest inclusive prefix can be any number of tiles away. Go "
                                 "on looking back until you find one.");
  }
}

void check_any_schedule() {
  harness::require_reader_fences();
  const CourseSimCounts counts = check_scan(single_pass_scan, long_input);

  // Blocks that wait are slow to simulate, so this is about four tiles. A block moves 8 bytes per
  // value. While one tile is late, the next ones publish aggregates, which the look-back must add.
  const Input few_tiles{std::clamp<int>(counts.busiest_block_bytes / 2, 100, long_input.count)};
  harness::delay_next_launch();
  check_scan(single_pass_scan, few_tiles, Output::separate, ", with one very slow block");
  harness::delay_next_signal();
  check_scan(single_pass_scan, few_tiles, Output::separate,
             ", with one block that is very slow to publish its sum");
  if (harness::on_simulator()) check_long_look_back(few_tiles.count / 4);

  const harness::SmallDevice small_device(1, 0);
  const harness::OtherOrder other_order;
  check_scan(single_pass_scan, long_input, Output::separate,
             ", on a device with one SM, with the blocks in another order");
}

/// Returns the counts of all launches but the last, which only clear the space.
CourseSimCounts preparation_of(const CourseSimCounts& counts) {
  harness::DeviceOutput<unsigned> values(long_input.count), space(scan_space(long_input.count));
  return measure_before_launch(counts.launches, [&] {
    single_pass_scan(values.data(), long_input.count, values.data(), space.data());
  });
}

/// Returns whether the blocks publish two sums each. Apart from the values and the results, a block
/// of a chained scan stores 12 bytes: a ticket, a status and a sum. With its loads, it moves 20.
bool publishes_twice(const CourseSimCounts& counts, const CourseSimCounts& before) {
  const double blocks = counts.blocks - before.blocks;
  const double array_bytes = sizeof(unsigned) * long_input.count;
  const double stored = counts.stored_bytes - before.stored_bytes - array_bytes;
  const double moved = moved_bytes(counts) - moved_bytes(before) - 2 * array_bytes;
  // An atomic that only reads a status counts as a store too.
  const bool may_read_with_atomics = counts.global_atomics > blocks;
  return stored > 12 * blocks && (!may_read_with_atomics || moved > 22 * blocks);
}

CourseSimCounts check_one_pass() {
  // In this order the simulator delays no warp, so the counts do not include long waits.
  const harness::OtherOrder other_order;
  const CourseSimCounts counts = check_scan(single_pass_scan, long_input, Output::separate,
                                            ", with the blocks in another order");
  harness::expect_at_most(
      "bytes of global memory loaded and stored per value", moved_bytes(counts) / long_input.count,
      11,
      "Read each value once, and keep the tile in registers or in shared memory "
      "until its offset is known. If you do that already, does the look-back stop at the first "
      "inclusive prefix?");
  expect_parallel_work(counts, 8);
  // A loop that also has ordinary loads does not count as polling.
  harness::expect_on_simulator(
      counts.polling_instructions > 0 || publishes_twice(counts, preparation_of(counts)),
      "no block waits for the earlier tiles\nThat works only if the blocks run one after another. "
      "Read an earlier tile's status in a loop, until that tile has published a sum.");
  return counts;
}

TEST(FirstStep, KeepsTheContract) { check_contract(); }

TEST(FirstStep, FinishesInAnyOrder) { check_any_schedule(); }

TEST(FirstStep, ReadsEachValueOnce) { check_one_pass(); }

TEST(Challenge, KeepsTheContract) { check_contract(); }

TEST(Challenge, FinishesInAnyOrder) { check_any_schedule(); }

TEST(Challenge, LooksBack) {
  const CourseSimCounts counts = check_one_pass();
  harness::expect_count("cooperative launches", counts.cooperative_launches, 0,
                        "A block should wait only for earlier tiles, and not for the whole grid.");
  const CourseSimCounts preparation = preparation_of(counts);
  harness::expect_on_simulator(
      publishes_twice(counts, preparation),
      "each tile publishes only one sum\nEvery tile must publish its aggregate before it looks "
      "back, and its inclusive prefix afterwards. A later tile then has no need to wait for the "
      "whole chain.");

  const harness::OtherOrder other_order;
  const std::uint64_t overtaking = harness::count_overtaking_blocks([] {
    check_scan(single_pass_scan, long_input, Output::separate,
               ", with one block that stops after it has published its aggregate");
  });
  harness::expect_on_simulator(
      2 * (overtaking + 1) >= counts.blocks - preparation.blocks,
      "the later tiles wait for that block\nIts aggregate is all that they need from it. Add it, "
      "and go on to the tile before. Wait only at a tile that has published nothing.");
}

}  // namespace
}  // namespace scan::grading
