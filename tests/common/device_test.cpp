#include "harness/simulator.hpp"
#include "kernels.hpp"

#include <course/cpu_timer.hpp>
#include <course/device_buffer.hpp>
#include <course/device_info.hpp>
#include <course/event_timer.hpp>
#include <course/pinned_buffer.hpp>
#include <course/stream.hpp>
#include <course/transfers.hpp>

#include <gtest/gtest.h>

#include <chrono>

namespace course {
namespace {

TEST(DeviceInfo, TellsTheSimulatorFromAGpu) {
  const DeviceInfo device = device_info();
  EXPECT_EQ(device.is_simulator, harness::on_simulator());
  EXPECT_NE(device.name, "");
  EXPECT_GT(device.multiprocessors, 0);
}

TEST(Stream, RunsItsWorkInOrderAfterBeingMoved) {
  Stream first;
  cudaStream_t handle = first.get();
  ASSERT_NE(handle, nullptr);
  Stream stream;
  stream = std::move(first);
  ASSERT_EQ(stream.get(), handle);

  PinnedBuffer<unsigned> host(1);
  DeviceBuffer<unsigned> device(1);
  CUDA_CHECK(cudaMemsetAsync(device.data(), 0, device.bytes(), handle));
  test::launch_rounds(device.data(), 3, handle);
  CUDA_CHECK(cudaMemcpyAsync(host.data(), device.data(), host.bytes(), cudaMemcpyDefault, handle));
  stream.synchronize();
  EXPECT_EQ(host[0], 13u);
}

TEST(Transfers, GoThereAndBack) {
  auto buffer = to_device(std::vector<unsigned>{1, 7});
  test::launch_rounds(buffer.data(), 2);
  EXPECT_EQ(to_host(buffer), (std::vector<unsigned>{13, 7}));
  EXPECT_EQ(to_host(zeroed<double>(3)), std::vector(3, 0.0));
  EXPECT_TRUE(to_host(zeroed<int>(0)).empty());
  EXPECT_TRUE(to_host(to_device(std::vector<int>{})).empty());
}

TEST(CpuTimer, AgreesWithTheClockReadInsideAndOutsideIt) {
  using Clock = std::chrono::steady_clock;
  using Milliseconds = std::chrono::duration<double, std::milli>;
  const auto outer_start = Clock::now();
  const CpuTimer timer;
  const auto inner_start = Clock::now();
  while (Clock::now() - inner_start < Milliseconds(2)) {
  }
  const double ms = timer.elapsed_ms();
  EXPECT_GE(ms, 1.999);
  EXPECT_LE(ms, Milliseconds(Clock::now() - outer_start).count() + 0.001);
}

TEST(EventTimer, MeasuresOnlyTheWorkSinceItsLastStart) {
  if (!harness::on_simulator()) GTEST_SKIP() << "Only the simulator's clock is exact.";
  auto value = zeroed<unsigned>(1);
  const Stream stream;
  EventTimer timer(stream.get());
  const auto time = [&](int rounds) {
    timer.start();
    test::launch_rounds(value.data(), rounds, stream.get());
    return timer.stop_ms();
  };
  const float short_ms = time(100);
  EXPECT_GT(time(10000), short_ms);
  EXPECT_FLOAT_EQ(time(100), short_ms);
}

TEST(EventTimer, RefusesToStopBeforeItStartsAndStillCleansUp) {
  const harness::Meter meter;
  EXPECT_THROW(EventTimer().stop_ms(), CudaError);
  EXPECT_EQ(meter.read().events_destroyed, meter.read().events_created);
}

}  // namespace
}  // namespace course
