// The examples of the API reference for the headers in common/driver. The reference shows the lines
// between two equal tags. These tests are part of common_test.

#include <driver/benchmark.hpp>
#include <driver/child.hpp>
#include <driver/program.hpp>
#include <driver/signals.hpp>

#include <gmock/gmock.h>
#include <unistd.h>

#include <cstdio>

namespace examples {

void add_one(float* values, int count);  // It is in launches.cu.

namespace {

// [options]
struct Options {
  int count = 4;  // The default value.
};

driver::Flags flags_of(Options& options) {
  return {driver::number("--count", options.count, 1, 1024, "How many values")};
}

course::ExitCode run_lab(const Options& options) {
  fmt::print("There are {} values\n", options.count);
  return course::exit_success;
}
// [options]

// [job]
struct AddOneJob : driver::Job<int, void (*)(float* values, int count)> {
  using Job::Job;
  void launch() override { version(values.data(), size); }
  void check() override {
    values = course::zeroed<float>(size);
    launch();
    const std::vector<float> expected(size, 1.0f);
    if (course::to_host(values) != expected) throw driver::Wrong("gave a wrong result");
  }
  course::DeviceBuffer<float> values = course::zeroed<float>(size);
};
// [job]

}  // namespace
}  // namespace examples

// [program]
driver::Program driver::program() {
  return {"count", "Prints the number of values.", examples::flags_of, examples::run_lab};
}
// [program]

// [benchmark]
driver::Benchmark driver::benchmark() {
  Table<examples::AddOneJob> table;
  table.name_of = [](int count) { return std::to_string(count) + " floats"; };
  table.sizes = {256, 1024};
  table.counted_size = 32;
  table.rows = {{"add-one", Role::version, examples::add_one}};
  return {"add", {table}};
}
// [benchmark]

namespace examples {
namespace {

using testing::HasSubstr;
using testing::internal::CaptureStderr;
using testing::internal::CaptureStdout;
using testing::internal::GetCapturedStderr;
using testing::internal::GetCapturedStdout;

TEST(DriverExample, Program) {
  const driver::Program program = driver::program();
  program.flags.at(0).read("7");
  CaptureStdout();
  EXPECT_EQ(program.run(), course::exit_success);
  EXPECT_EQ(GetCapturedStdout(), "There are 7 values\n");
}

TEST(DriverExample, Flags) {
  // [flags]
  int width = 640;  // Each variable starts with its default value.
  std::string output = "picture.png";
  bool is_quiet = false;
  const driver::Flags flags{driver::number("-w,--width", width, 1, 8192, "The width in pixels"),
                            driver::file_name("--output", output, "Where to save the picture"),
                            driver::toggle("--quiet", is_quiet, "Print nothing")};
  // [flags]
  flags[0].read("800");
  flags[1].read("other.png");
  flags[2].read("");
  EXPECT_EQ(width, 800);
  EXPECT_EQ(output, "other.png");
  EXPECT_TRUE(is_quiet);
  EXPECT_THROW(flags[0].read("0"), course::InputError);
}

TEST(DriverExample, Versions) {
  // [versions]
  using Version = driver::Version<int (*)(int)>;
  const std::array<Version, 2> versions{
      {{"multiply", [](int x) { return 2 * x; }}, {"add", [](int x) { return x + x; }}}};
  const std::string task;  // The value of --task. It is empty if the user gave none.
  const Version version = driver::choose_version(versions, task);  // The last started task.
  const int result = version.call(21);
  // [versions]
  EXPECT_STREQ(version.name, "add");
  EXPECT_EQ(result, 42);
}

TEST(DriverExample, ATunedVersionRunsOnlyOnRequest) {
  using Version = driver::Version<int (*)()>;
  const std::array<Version, 2> versions{
      {{"plain", [] { return 1; }}, {"fast", [] { return 2; }, 0, [] { return 3; }}}};
  EXPECT_EQ(driver::choose_version(versions, "").title(), "fast");

  setenv("COURSE_USES_TUNED", "1", 1);
  int warmed_up = 0;
  const Version chosen = driver::choose_version(versions, "", [&](const Version& version) {
    warmed_up = version.call();
    return true;
  });
  const Version named = driver::choose_version(versions, "plain");
  unsetenv("COURSE_USES_TUNED");
  EXPECT_EQ(chosen.title(), "tuned fast");
  EXPECT_EQ(warmed_up, 3);
  EXPECT_EQ(named.call(), 1);
}

TEST(DriverExample, Room) {
  // [room]
  const std::size_t count = 1000;
  driver::Room room;
  room.host = count * sizeof(float);
  room.device = count * sizeof(float);
  driver::require_room(room, "the input");  // Throws if too little memory is free.
  const auto values = course::to_device(std::vector<float>(count, 1.0f));
  // [room]
  EXPECT_EQ(values.bytes(), room.device);
  room.device = std::size_t{1} << 50;
  EXPECT_THROW(driver::require_room(room, "the input"), course::InputError);
}

TEST(DriverExample, Messages) {
  driver::lab_name = "julia";
  CaptureStderr();
  // [messages]
  // In the lab called julia, each message starts with "julia: ".
  driver::warn("the picture is empty");      // julia: warning: the picture is empty
  driver::note("the default view is used");  // julia: note: the default view is used
  // [messages]
  EXPECT_EQ(GetCapturedStderr(),
            "julia: warning: the picture is empty\njulia: note: the default view is used\n");
}

TEST(DriverExample, Child) {
  // [child]
  const driver::ChildOutput child = driver::run_child({"--help"});
  const std::string& help = child.output;  // What this program prints for --help.
  const std::vector<std::string> race = driver::first_race(child.errors);  // Empty: no race.
  // [child]
  EXPECT_THAT(help, HasSubstr("list_tests"));
  EXPECT_TRUE(race.empty());
}

TEST(DriverExample, Deadline) {
  // [deadline]
  course::DeviceBuffer<float> values = course::zeroed<float>(4);
  {
    const driver::Deadline deadline(60);  // The program ends if this scope takes over 60 s.
    add_one(values.data(), 4);            // A function that launches a kernel.
    CUDA_CHECK(cudaDeviceSynchronize());
  }
  // [deadline]
  EXPECT_THAT(course::to_host(values), testing::ElementsAre(1, 1, 1, 1));
  EXPECT_EQ(alarm(0), 0U);  // The deadline ended with its scope.
}

TEST(DriverExample, Uninterrupted) {
  CaptureStdout();
  // [uninterrupted]
  driver::watch_for_interruptions();
  for (int step = 1; step <= 3; ++step) {
    const driver::Uninterrupted writing;  // Ctrl-C is delayed until this iteration ends.
    fmt::print("The result of step {}\n", step);
    writing.set_last_words(fmt::format("{} of the 3 steps are finished", step));
  }
  // [uninterrupted]
  EXPECT_THAT(GetCapturedStdout(), testing::EndsWith("step 3\n"));
  CaptureStderr();
  driver::print_last_words();
  EXPECT_EQ(GetCapturedStderr(), "3 of the 3 steps are finished\n");
  driver::Uninterrupted().set_last_words("");
}

TEST(DriverExample, RowAndMethod) {
  // [row]
  driver::Method method;
  method.runs = 5;  // The time is the median of 5 runs, not of the usual 25.
  method.warm_up_runs = 1;
  const driver::Row<AddOneJob> row{"add-one", driver::Role::version, add_one, method};
  // [row]
  EXPECT_EQ(row.method.runs, 5);
  AddOneJob job(32, driver::Purpose::count);
  row.choose(job);
  EXPECT_NO_THROW(job.check());
  job.version = [](float* /*values*/, int /*count*/) {};
  EXPECT_THROW(job.check(), driver::Wrong);
}

TEST(DriverExample, Benchmark) {
  // [any-table]
  // This is how the driver checks each row at one size. A lab does not need to write it.
  const driver::Benchmark benchmark = driver::benchmark();
  const driver::AnyTable& table = benchmark.tables.front();
  const driver::AnyTable::Size& size = table.sizes.front();
  const std::unique_ptr<driver::AnyJob> job = size.make_job(driver::Purpose::measure);
  for (const driver::AnyRow& row : table.rows) {
    row.choose(*job);
    job->check();
  }
  // [any-table]
  EXPECT_EQ(size.name, "256 floats");
  EXPECT_EQ(course::to_host(static_cast<AddOneJob&>(*job).values), std::vector<float>(256, 1));
}

}  // namespace
}  // namespace examples
