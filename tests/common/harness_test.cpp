// What the labs' tests count on: how the harness stops a test, and what it asks of the simulator.

#include "harness/error_handling.hpp"
#include "harness/values.hpp"
#include "kernels.hpp"
#include "scratch_folder.hpp"

#include <course/pinned_buffer.hpp>
#include <course/stream.hpp>
#include <course/transfers.hpp>

#include <gtest/gtest.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <thread>

namespace course {
namespace {

/// They are zeros if there is no device.
cudaDeviceProp properties() {
  cudaDeviceProp device{};
  cudaGetDeviceProperties(&device, 0);
  return device;
}

const cudaDeviceProp properties_before_main = properties();

class Harness : public testing::Test {
 protected:
  void SetUp() override {
    if (!harness::on_simulator()) GTEST_SKIP() << "This is about the simulator.";
  }

  /// The blocks of a launch, in the order in which they ran.
  static std::vector<unsigned> roll_call(unsigned blocks, unsigned threads) {
    auto names = zeroed<unsigned>(1 + blocks);
    test::launch_roll_call(names.data(), blocks, threads);
    const std::vector<unsigned> all = to_host(names);
    return {all.begin() + 1, all.end()};
  }
};

TEST_F(Harness, AMeterCountsBlocksAndThreads) {
  const harness::Meter meter;
  roll_call(3, 33);
  roll_call(2, 7);
  EXPECT_EQ(meter.read().blocks, 5U);
  EXPECT_EQ(meter.read().threads, 113U);
  EXPECT_EQ(meter.read().cooperative_launches, 0U);
}

TEST_F(Harness, AMeterCountsOnlyTheWaitsThatHadWorkToWaitFor) {
  DeviceBuffer<unsigned> value = to_device(std::vector<unsigned>{0});
  const harness::Meter meter;
  test::launch_rounds(value.data(), 1);
  test::launch_rounds(value.data(), 1);
  EXPECT_EQ(meter.read().host_waits, 0U);
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(meter.read().host_waits, 1U);
  to_host(value);
  EXPECT_EQ(meter.read().host_waits, 2U);
}

TEST_F(Harness, AMeterCountsEachCopyThatAKernelCanOverlapOnce) {
  auto value = zeroed<unsigned>(1), source = zeroed<unsigned>(10);
  PinnedBuffer<unsigned> target(10);
  const Stream first, second;
  const auto copy = [&](const Stream& stream) {
    CUDA_CHECK(cudaMemcpyAsync(target.data(), source.data(), 40, cudaMemcpyDefault, stream.get()));
  };
  const auto launch = [&] { test::launch_rounds(value.data(), 1, first.get()); };
  const auto overlapped_in = [](const std::function<void()>& work) {
    const harness::Meter meter;
    work();
    CUDA_CHECK(cudaDeviceSynchronize());
    return meter.read().overlapped_bytes;
  };
  EXPECT_EQ(overlapped_in([&] { launch(), copy(first), launch(); }), 0U);
  EXPECT_EQ(overlapped_in([&] { launch(), copy(second); }), 40U);
  EXPECT_EQ(overlapped_in([&] { copy(second), launch(), launch(); }), 40U);
  EXPECT_EQ(overlapped_in([&] { copy(second), second.synchronize(), launch(); }), 0U);
}

TEST_F(Harness, ASmallDeviceRefusesLargeBlocksWhileItLives) {
  {
    const harness::SmallDevice small(1, 192);
    EXPECT_EQ(properties().multiProcessorCount, 1);
    EXPECT_EQ(properties().maxThreadsPerBlock, 192);
    EXPECT_EQ(roll_call(1, 192).size(), 1U);
    EXPECT_THROW(roll_call(1, 193), CudaError);
  }
  EXPECT_EQ(properties().multiProcessorCount, 4);
  EXPECT_EQ(roll_call(1, 1024).size(), 1U);
}

TEST_F(Harness, KeepsTheModelOfTimeOutEvenBeforeMain) {
  EXPECT_EQ(properties_before_main.multiProcessorCount, 4);
  EXPECT_EQ(properties_before_main.memoryBusWidth, 64) << "that goes with the counting clock";
}

TEST_F(Harness, AnotherOrderLastsWhileItLives) {
  const std::vector<unsigned> usual = roll_call(9, 1);
  {
    const harness::OtherOrder other;
    EXPECT_NE(roll_call(9, 1), usual);
  }
  EXPECT_EQ(roll_call(9, 1), usual);
}

enum class Place { simulator, no_simulator };

/// Runs `sample` as the course tool runs a task's test, in a second process that enters the same
/// test. It must end by itself, print nothing, and fail with just `messages`, or else pass.
void expect_failures(const std::vector<std::string>& messages, const std::function<void()>& sample,
                     Place place = Place::simulator) {
  if (std::getenv("COURSE_RESULTS") != nullptr) return sample();
  const test::ScratchFolder folder;
  const std::string command = fmt::format(
      "cd '{}' && env {} COURSE_RESULTS=results COURSE_SIM_REPORT=faults "
      "/proc/{}/exe --gtest_filter=*.{} >printed 2>errors",
      folder.path(), place == Place::simulator ? "" : "-u LD_PRELOAD", getpid(),
      testing::UnitTest::GetInstance()->current_test_info()->name());
  EXPECT_EQ(WEXITSTATUS(std::system(command.c_str())), messages.empty() ? 0 : 1);
  EXPECT_EQ(folder.read("printed"), "");

  std::vector<std::string> failures;
  nlohmann::json record;
  std::istringstream results(folder.read("results"));
  for (std::string line; std::getline(results, line);) {
    record = nlohmann::json::parse(line);
    if (record["event"] == "failure") failures.push_back(record["message"]);
  }
  EXPECT_EQ(failures, messages);
  EXPECT_EQ(record["event"], "finished");
  EXPECT_EQ(record["failed"], messages.empty() ? 0 : 1);
}

void go_on() { std::puts("the test went on"); }

void read_unwritten_memory() {
  DeviceBuffer<unsigned> value(1);
  test::launch_rounds(value.data(), 1);
  to_host(value);
}

TEST_F(Harness, StopsAtTheFirstFailure) {
  expect_failures({"\"é\" \\: 1 of 1 values are wrong\n  x[0]: got 1, expected 2"}, [] {
    harness::trying("\"é\" \\");
    harness::expect_equal_values<int>("x", {1}, {2});
    go_on();
  });
}

TEST_F(Harness, StopsAtTheCallAfterAFault) {
  expect_failures({"first: the checker found a fault"}, [] {
    harness::trying("first");
    read_unwritten_memory();
    harness::trying("second");
    go_on();
  });
}

TEST_F(Harness, FailsForAFaultAfterTheLastCall) {
  expect_failures({"the checker found a fault"}, read_unwritten_memory);
}

TEST_F(Harness, ExplainsAFaultAndAddsAnAfterword) {
  expect_failures({"why", "where"}, [] {
    const harness::Afterword afterword("where");
    harness::explain_fault("too early");
    read_unwritten_memory();
    harness::explain_fault("why");
  });
}

TEST_F(Harness, ShowsAWholeBudgetBeforeItStops) {
  expect_failures({"a: yours 2, needed at most 1\nLess.", "b: yours 0, needed at least 1\nMore."},
                  [] {
                    harness::expect_at_most("a", 2, 1, "Less.");
                    harness::expect_at_least("b", 0, 1, "More.");
                    harness::trying("the next input");
                    go_on();
                  });
}

TEST_F(Harness, KeepsAFailureThatAnAnswerCatches) {
  expect_failures({"wrong"}, [] {
    try {
      harness::fail("wrong");
    } catch (...) {
      return;
    }
  });
}

TEST_F(Harness, IgnoresWhatAnAnswerThrowsInItsPlace) {
  expect_failures({"wrong"}, [] {
    try {
      harness::fail("wrong");
    } catch (...) {
      throw std::runtime_error("an echo");
    }
  });
}

TEST_F(Harness, EndsAnAnswerThatTriesAgainForEver) {
  expect_failures({"wrong"}, [] {
    while (true) {
      try {
        harness::fail("wrong");
      } catch (...) {
        continue;
      }
    }
  });
}

TEST_F(Harness, DoesNotCrashInADestructor) {
  struct Flusher {
    ~Flusher() { harness::fail("wrong"); }
  };
  expect_failures({"wrong"}, [] { const Flusher flusher; });
}

TEST_F(Harness, DoesNotCrashInAThread) {
  expect_failures({"wrong"}, [] { std::thread(harness::fail, "wrong").join(); });
}

TEST(WithoutTheSimulator, ResultsAreCheckedButNoCounts) {
  const auto sample = [] {
    const harness::OtherOrder other;
    harness::expect_at_least("blocks", harness::Meter().read().blocks, 4, "");
    harness::expect_count("launches", 0, 1, "");
    harness::expect_on_simulator(false, "no shuffles");
    harness::expect_refused_launch_throws(go_on);
    for (const float sum : harness::gpu_only({1.0f})) harness::expect_near("sum", sum, 2, 0);
  };
  expect_failures({"sum: got 1, expected 2"}, sample, Place::no_simulator);
}

TEST(WithoutTheSimulator, ASmallDeviceSkipsTheRestOfTheTest) {
  const auto sample = [] {
    const harness::SmallDevice small(1, 0);
    go_on();
  };
  expect_failures({}, sample, Place::no_simulator);
}

}  // namespace
}  // namespace course
