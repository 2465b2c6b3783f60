#include "harness/test.hpp"
#include "network_checks.hpp"

#include <cmath>

namespace reduction {
namespace {

const TestedNetwork tested{network_fast};

TEST(Challenge, KeepsTheContract) {
  check_plain_volumes(tested);
  check_any_volumes(tested);
  check_some_rows(tested);
  check_rows(tested, positive_volume({3, 13, 11, 1, 2, 3}), {0, 143});  // Many short rows.
  check_rows(tested, positive_volume({1031, 1, 1, 1, 1, 1}), {0, 1});   // One long one.
}

TEST(Challenge, StaysWithinTheBudget) {
  // Runs of 4, 8, 12, 16, 24 or 32 voxels all divide a row, and fill whole warps.
  const Shape shape{96, 8, 4, 1, 1.5f, 2};
  const CourseSimCounts counts = check_rows(tested, positive_volume(shape), {0, row_count(shape)});
  harness::trying("");
  harness::expect_at_most(
      "warp instructions for 32 pairs",
      32.0 * counts.warp_instructions / std::pow(voxel_count(shape), 2), 5,
      "Let a thread work out several neighbours, which share values and weights.");
}

}  // namespace
}  // namespace reduction
