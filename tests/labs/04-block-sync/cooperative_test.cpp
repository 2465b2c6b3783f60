#include "harness/verdict.hpp"
#include "mixer_checks.hpp"

#include <gtest/gtest.h>

namespace block_sync {
namespace {

CourseSimCounts check_one_launch(int count, int rounds) {
  const CourseSimCounts counts = check_mix(mix_cooperatively, count, rounds);
  if (!harness::on_simulator() || harness::has_failed()) return counts;
  harness::expect_count("launches", counts.launches, 1, "One launch must do every round.");
  if (harness::has_failed()) return counts;
  harness::expect_count("cooperative launches", counts.cooperative_launches, 1,
                        "Use cudaLaunchCooperativeKernel: <<< >>> does not promise that the blocks "
                        "run together.");
  return counts;
}

TEST(Small, ArraysAreRight) {
  for (const int rounds : {2, 1, 7}) check_one_launch(1024, rounds);
  for (const int count : {1, 2, 31, 33, 255, 257, 1025}) check_one_launch(count, 3);
  check_mix(mix_cooperatively, 100, 0);
  if (harness::on_simulator()) check_refused_launch(mix_cooperatively);
}

TEST(Occupancy, FillsTheDevice) {
  if (!harness::on_simulator()) return (void)check_one_launch(10'000'019, 9);
  const CourseSimCounts counts = check_one_launch(40009, 3);
  if (harness::has_failed()) return;
  // With blocks of any size from 32 threads up, a full device has this many.
  harness::expect_at_least("threads, on a device that holds 4096", counts.threads, 2048,
                           "Launch as many blocks as the occupancy allows.");
}

TEST(Occupancy, FitsASmallerDevice) {
  if (!harness::on_simulator()) GTEST_SKIP() << "Only the simulator can shrink.";
  const harness::SmallDevice small(1, 0);
  check_one_launch(5003, 2);
  if (harness::has_failed()) {
    harness::trying("");
    harness::fail("That was on a device with one multiprocessor. Ask the device, in every call.");
  }
}

}  // namespace
}  // namespace block_sync
