#include "harness/test.hpp"
#include "reduction.hpp"
#include "sum_checks.hpp"

namespace reduction {
namespace {

const TestedSum tested{sum_by_shuffles};

TEST(AnyCount, IsRight) {
  check_awkward_counts(tested);
  // More than a float4 for each thread of max_parts blocks of 256.
  check_sum(tested, 1'060'003);
  check_refused_launch(tested);
}

TEST(AnyCount, TooLargeForAnInt) { check_huge_counts(tested); }

TEST(AnyCount, IsIndexedPastAnInt) { check_huge_index(tested); }

TEST(AnyStart, IsRight) {
  for (const int offset : {1, 2, 3}) check_sum(tested, 1024, offset);
  // Counts that end before, at and after the first multiple of 16 bytes. They are few, so that an
  // answer can afford the largest grid for each.
  for (const int count : {0, 1, 2, 3, 4}) check_sum(tested, count, 1);
  for (const int count : {1, 7, 9001}) check_sum(tested, count, 2);
  check_sum(tested, 3, 3);
}

CourseSimCounts check_wide_loads() {
  constexpr int count = 1 << 17;
  const CourseSimCounts counts = check_sum(tested, count, 1);
  harness::expect_at_least("blocks", counts.blocks, 4,
                           "One block uses one multiprocessor. Give each block fewer values.");
  harness::expect_blocks_share_work(counts);
  // Floats take 32, float2s 16 and float4s 8.
  harness::expect_at_most(
      "loads by warps, for 1024 values", 1024.0 * counts.load_requests / count, 12,
      "Load float4s, even when the first value is not at a multiple of 16 bytes.");
  harness::expect_at_most("sectors loaded for 32 values", 32.0 * counts.load_sectors / count, 6,
                          "Neighbouring threads should load neighbouring float4s.");
  return counts;
}

TEST(WideLoads, FillTheirSectors) { check_wide_loads(); }

TEST(Lesson, WideLoadsAndShuffles) {
  const CourseSimCounts counts = check_wide_loads();
  harness::expect_at_most("barriers a warp", 32.0 * counts.barriers / counts.threads, 3,
                          "Shuffles need no barrier. One is enough to join the warps' sums.");
  const char* const advice =
      "Add up each warp with 5 shuffles, so that only one value a warp is left to join.";
  // Blocks with no values need not shuffle, so this takes as many as would have full shares.
  const double blocks_at_work = 1.0 * counts.loaded_bytes / counts.busiest_block_bytes;
  harness::expect_at_least("shuffles for each block at work", counts.shuffles / blocks_at_work, 4,
                           advice);
  harness::expect_at_most("shuffles a warp", 32.0 * counts.shuffles / counts.threads, 24, advice);
  harness::expect_at_most("values that one thread reads from shared memory, in a launch",
                          1.0 * counts.busiest_thread_shared_reads / counts.launches, 40, advice);
  harness::expect_at_most("shared atomics a warp", 32.0 * counts.shared_atomics / counts.threads, 2,
                          advice);
}

}  // namespace
}  // namespace reduction
