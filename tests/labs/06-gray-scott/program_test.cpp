// The program's flags and pictures, as a user meets them.

#include "common/read_png.hpp"
#include "program_fixture.hpp"

#include "app/reference.hpp"

#include <numeric>

namespace gray_scott {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Program = GrayScottProgram;

const std::string small = "-r 32 -c 48 -e 5 ";

TEST_F(Program, WithNoFlagsShowsAPattern) {
  ASSERT_EQ(run(""), 0) << err;
  EXPECT_THAT(out,
              testing::AllOf(HasSubstr("small demonstration"), HasSubstr("with fused and overlap"),
                             HasSubstr("Wrote gray-scott-frames/index.html")));
  EXPECT_THAT(folder.names(), ElementsAre("gray-scott-frames"));
  // A pattern has many edges: along the middle row, bright and dark take turns.
  const auto picture = course::test::read_png(folder / "gray-scott-frames/frame-0035.png");
  int edges = 0;
  const auto is_bright = [&](int x) {
    return picture.pixels[picture.height / 2 * picture.width + x].green > 150;
  };
  for (int x = 1; x < picture.width; ++x) edges += is_bright(x) != is_bright(x - 1);
  EXPECT_GE(edges, 10);
}

TEST_F(Program, TakesTheSchoolsFlags) {
  ASSERT_EQ(run("-r 108 -c 192 -n 1 -e 33 --discard --task step,batches"), 0) << err;
  EXPECT_NEAR(printed_sum(), 129.4705, 0.013);
  EXPECT_THAT(out, HasSubstr("with step and batches"));
  EXPECT_THAT(folder.names(), testing::IsEmpty());

  ASSERT_EQ(run("--nbrow 19 --nbcol 23 --nbimage 2 --nbextrastep 7 --feedrate 0.03 --killrate=0.06 "
                "--deltat 0.5 --discard "
                "--weights 0,1,0.5,1,0,2,0,1,0 --diffusion 0.2,0.07 --border 0.5,0.25 --budget 2k"),
            0)
      << err;
  constexpr Grid grid{19, 23};
  Reference reference({{{0, 1, 0.5f}, {1, 0, 2}, {0, 1, 0}}, 0.2f, 0.07f, 0.03f, 0.06f, 0.5f}, grid,
                      starting_fields(grid, {0.5f, 0.25f}));
  reference.advance(14);
  const std::vector<double> frame = frame_of(grid, reference.v());
  EXPECT_NEAR(printed_sum(), std::accumulate(frame.begin(), frame.end(), 0.0), 1e-3);
}

TEST_F(Program, LetsFlagsWinOverAPresetInAnyOrder) {
  ASSERT_EQ(run("-n 1 -k 0.05 --preset spots -e 2 --discard"), 0) << err;
  EXPECT_THAT(out, HasSubstr("112x168 cells, 1 frame of 2 steps; feed 0.03, kill 0.05, dt 1"));
}

TEST_F(Program, UsesTheLastTasksThatAreStarted) {
  ASSERT_EQ(run(small + "-n 1 --discard", "COURSE_NOT_STARTED=overlap,fused"), 0) << err;
  EXPECT_THAT(out, HasSubstr("with step and batches"));
  EXPECT_EQ(run(small + "-n 1 --discard", "COURSE_NOT_STARTED=time-loop"), 1);
  EXPECT_THAT(err, HasSubstr("the task time-loop is not started"));
}

TEST_F(Program, RefusesBadArguments) {
  expect_refused("-r 0", "--nbrow must be a whole number from 1 to 65535, not '0'");
  expect_refused("-n 1.5", "--nbimage must be a whole number");
  expect_refused("-e -3", "--nbextrastep must be");
  expect_refused("-t 0", "--deltat must be a number");
  expect_refused("-f nan", "--feedrate must be a number");
  expect_refused("-k 0,05", "--killrate must be a number");
  expect_refused("--weights 1,1,1", "--weights must be 9 numbers");
  expect_refused("--preset plaid", "plaid");
  expect_refused("--task step,fused", "--task takes one of step, fused");
  expect_refused("--frames 3", "--frames");
  expect_refused("--budget lots", "--budget must be a whole number of bytes");
  expect_refused("-r 10 -c 10 --budget 399",
                 "a --budget of 399 bytes is below one frame: 10x10 takes 400");
  expect_refused("--discard -o frames", "not both");
  expect_refused("-o nowhere/frames", "the folder above it does not exist");
  expect_refused("-r 65535 -c 65535 -n 100 --budget 1000G", "MiB of device memory, but only");
}

TEST_F(Program, StopsARunThatBlowsUpAndNamesDt) {
  EXPECT_EQ(run("-r 32 -c 48 -e 50 -n 9 -t 2 --discard"), 2);
  EXPECT_THAT(
      err, testing::AllOf(HasSubstr("blew up"), HasSubstr("dt = 2"), HasSubstr("less than 1.65")));
  EXPECT_THAT(out, testing::Not(HasSubstr("sum(v)")));
}

TEST_F(Program, ReplacesItsOwnPicturesAndNothingElse) {
  ASSERT_EQ(run(small + "-n 3 -o 'my café'"), 0) << err;
  ASSERT_EQ(run(small + "-n 2 -o 'my café/'"), 0) << err;
  EXPECT_THAT(folder.names(), ElementsAre("my café"));
  EXPECT_EQ(course::test::read_png(folder / "my café/frame-0002.png").width, 48);
  EXPECT_FALSE(std::filesystem::exists(folder / "my café/frame-0003.png"));
  EXPECT_THAT(folder.read("my café/index.html"), HasSubstr("max=\"2\""));

  folder.write("my café/index.html", "my own page");
  expect_refused(small + "-o 'my café'", "also holds 'index.html'");
  expect_refused(small + "-o 'my café/index.html'", "it is a file");
  expect_refused(small + "-o .", "the current folder");
  EXPECT_EQ(folder.read("my café/index.html"), "my own page");
}

TEST_F(Program, KeepsFinishedPicturesAndTheEarlierOnesOnCtrlC) {
  ASSERT_EQ(run(small + "-n 1 -o film"), 0) << err;
  const std::string earlier = folder.read("film/frame-0001.png");
  interrupt("-r 40 -c 40 -o film", "test -e film.partial/frame-0000003.png", "INT");
  EXPECT_THAT(err, HasSubstr("are in 'film.partial'"));
  ASSERT_GE(saved_frames(), 3);
  const auto files =
      std::distance(std::filesystem::directory_iterator(folder / "film.partial"), {});
  EXPECT_EQ(files, saved_frames() + 1);
  EXPECT_EQ(course::test::read_png(folder / "film.partial/frame-0000003.png").width, 40);
  EXPECT_EQ(folder.read("film/frame-0001.png"), earlier);
}

}  // namespace
}  // namespace gray_scott
