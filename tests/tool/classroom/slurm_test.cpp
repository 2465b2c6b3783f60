// These need the cluster of with_slurm.sh.

#include "classroom/slurm.hpp"

#include "class_fixture.hpp"

namespace course::tool {
namespace {

class Slurm : public ClassTest {
 protected:
  void SetUp() override {
    if (std::getenv("COURSE_TEST_SLURM") == nullptr) GTEST_SKIP() << "run it through with_slurm.sh";
  }
};

TEST_F(Slurm, GivesTheSameScoresAndSaysWhyAJobFailed) {
  const SampleClass sample = make_sample_class(root, use_three_task_course(), {Layout::moodle});
  put_all("class", sample.files);

  const Outcome refused = grade("class", {"--slurm", "--", "--partition=nowhere"});
  EXPECT_EQ(refused.exit_code, exit_missing);
  EXPECT_THAT(refused.errors, HasSubstr("invalid partition"));
  EXPECT_FALSE(fs::exists(here / "out/grades.csv"));

  const Outcome outcome = grade("class", {"--slurm", "--jobs", "2"});
  ASSERT_TRUE(outcome.succeeded()) << outcome.errors;
  EXPECT_THAT(outcome.errors, AllOf(HasSubstr("Submitting 2 tasks to Slurm"), HasSubstr("[8/8] ")));
  EXPECT_EQ(rows(), sample.expected);
  EXPECT_TRUE(fs::exists(here / "out/.state/slurm/task-1.log"));
  EXPECT_THAT(grade("class").errors, HasSubstr("0 to grade"));
}

// The cluster allows 40 tasks in an array, and 60 jobs in all.
TEST_F(Slurm, AsksForNoMoreTasksThanTheClusterAccepts) {
  using testing::Ge, testing::Le;
  const Store store(here / "out");
  const SlurmJob job(store);
  EXPECT_EQ(job.most_tasks(160, {}), 40U);
  EXPECT_THAT(job.most_tasks(5000, {}), AllOf(Ge(30U), Le(40U)));

  // A trial fails on a drained node, though a real job would wait for it.
  ASSERT_TRUE(shell("scontrol update node=localhost state=drain reason=test").succeeded());
  EXPECT_THAT(job.most_tasks(5000, {}), AllOf(Ge(30U), Le(40U)));
  ASSERT_TRUE(shell("scontrol update node=localhost state=resume").succeeded());

  ASSERT_TRUE(shell("sbatch --hold --job-name=other --array=1-40 --wrap=true").succeeded());
  EXPECT_THAT(job.most_tasks(5000, {}), AllOf(Ge(10U), Le(20U)));
  EXPECT_TRUE(shell("scancel --name=other").succeeded());
}

}  // namespace
}  // namespace course::tool
