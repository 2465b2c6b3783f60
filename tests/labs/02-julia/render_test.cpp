#include "harness/test.hpp"
#include "renderer_checks.hpp"

namespace julia {
namespace {

TEST(Squares, AreRight) { check_squares(render); }

TEST(AnySize, AwkwardSizes) { check_awkward_sizes(render); }

TEST(AnySize, OtherViews) { check_other_views(render); }

TEST(AnySize, LargeSizes) { check_large_sizes(render); }

TEST(Coalescing, AWarpFillsItsSectors) { check_coalescing(render); }

// This group has half of the points, so its grid must also fit a picture that blocks do not divide.
TEST(Coalescing, AtAnAwkwardSize) { check_picture(render, {1031, 5}); }

TEST(LaunchCheck, ARefusedLaunchThrows) { check_refused_launch(render); }

}  // namespace
}  // namespace julia
