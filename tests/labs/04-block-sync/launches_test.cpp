#include "harness/verdict.hpp"
#include "mixer_checks.hpp"

#include <gtest/gtest.h>

namespace block_sync {
namespace {

TEST(Rounds, AreRight) {
  for (const int rounds : {1, 2, 0, 7}) check_mix(mix_by_launches, 1024, rounds);
  for (const int count : {1, 2, 31, 33, 255, 257, 1025}) check_mix(mix_by_launches, count, 3);
  if (!harness::on_simulator()) check_mix(mix_by_launches, 10'000'019, 9);
}

TEST(Rounds, EachHasALaunchOfManyBlocks) {
  if (!harness::on_simulator()) GTEST_SKIP() << "Only the simulator counts launches.";
  constexpr int rounds = 4;
  const CourseSimCounts counts = check_mix(mix_by_launches, 20011, rounds);
  if (harness::has_failed()) return;
  harness::expect_count("launches", counts.launches, rounds, "Launch once for each round.");
  if (harness::has_failed()) return;
  harness::expect_at_least("blocks a launch for 20011 values", 1.0 * counts.blocks / rounds, 4,
                           "One block uses one multiprocessor. Let the grid grow with the count.");
}

TEST(LaunchCheck, ARefusedLaunchThrows) {
  if (!harness::on_simulator()) GTEST_SKIP() << "Only the simulator can refuse a launch.";
  check_refused_launch(mix_by_launches);
}

}  // namespace
}  // namespace block_sync
