// The GPU here is a stand-in that can run nothing, so code that reached it would fail otherwise.
#include "tool_fixture.hpp"

namespace course::tool {
namespace {

/// A student whose blocks take turns by their index, which deadlocks unless all are resident.
class Screening : public ToolTest {
 protected:
  void SetUp() override {
    ASSERT_TRUE(course({"starters", "--out", "labs"}).succeeded());
    use_bare_course("04-block-sync");
    const std::string right = read_file(root / "solutions/04-block-sync/turns.cuh");
    write_file(here / "labs/04-block-sync/turns.cuh",
               replace_all(right, "atomicAdd(&turns->tickets, 1)", "blockIdx.x"));
  }

  Outcome with_a_gpu(const Strings& arguments) const {
    return course(arguments, {"LD_LIBRARY_PATH=" FAKE_DRIVER_FOLDER, "FAKE_VERSION=99000",
                              "FAKE_ARCHITECTURE=90"});
  }
};

TEST_F(Screening, CheckKeepsADeadlockOffTheGpu) {
  for (const char* on : {"auto", "gpu"}) {
    const Outcome outcome = with_a_gpu({"check", "4", "turns", "--on", on, "--json", "out.json"});
    EXPECT_EQ(outcome.exit_code, exit_wrong);
    report = nlohmann::json::parse(read_file(here / "out.json"));
    EXPECT_EQ(report["gpu"], "Fake GPU");
    EXPECT_THAT(story("turns"), AllOf(HasSubstr("[deadlock]"), HasSubstr("never started")));
    for (const auto& group : task("turns")["groups"]) EXPECT_TRUE(group["gpu_status"].is_null());
    EXPECT_EQ(outcome.output.find("/20") != std::string::npos, on == std::string("auto"))
        << "a GPU alone gives no score";
  }
}

TEST_F(Screening, RunTurnsToTheSimulatorOrRefuses) {
  const Outcome automatic = with_a_gpu({"run", "4", "--", "--rounds", "1"});
  EXPECT_THAT(automatic.errors, HasSubstr("[deadlock]"));
  EXPECT_THAT(automatic.output, HasSubstr("Ran on CUDA Labs simulator"));

  const Outcome forced = with_a_gpu({"run", "4", "--on", "gpu"});
  EXPECT_EQ(forced.exit_code, exit_wrong);
  EXPECT_THAT(forced.errors,
              HasSubstr("nothing runs on the GPU until ./course check block-sync passes turns"));
  EXPECT_EQ(forced.output, "");
}

}  // namespace
}  // namespace course::tool
