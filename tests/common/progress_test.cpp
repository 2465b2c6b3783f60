#include <course/progress.hpp>

#include <gmock/gmock.h>

#include <chrono>
#include <thread>

namespace course {
namespace {

TEST(Progress, ALogGetsWholeLinesOnceASecondHasPassed) {
  testing::internal::CaptureStderr();
  {
    Progress progress("The job");
    std::this_thread::sleep_for(std::chrono::milliseconds(1050));
    progress.update(0);  // With nothing done, there is no telling how long it will take.
    progress.update(0.25);
    progress.update(1);
  }
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::MatchesRegex("The job: 25%, about [0-9]+ s left\n"));
}

TEST(RoughDuration, PicksTheUnitThatAPersonWould) {
  EXPECT_EQ(rough_duration(0.2), "1 s");
  EXPECT_EQ(rough_duration(99), "99 s");
  EXPECT_EQ(rough_duration(725), "12 min");
  EXPECT_EQ(rough_duration(7200), "2 hours");
  EXPECT_EQ(rough_duration(3 * 86400), "3 days");
}

}  // namespace
}  // namespace course
