#include "harness/simulator.hpp"

#include <course/device_buffer.hpp>
#include <course/input_error.hpp>
#include <course/memory.hpp>
#include <course/pinned_buffer.hpp>

#include <gmock/gmock.h>

#include <cstdint>
#include <vector>

namespace course {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::size_t petabyte = std::size_t{1} << 50;

template <typename Buffer>
class Buffers : public testing::Test {
  static_assert(!std::is_copy_constructible_v<Buffer> && !std::is_copy_assignable_v<Buffer>);
  static_assert(std::is_nothrow_move_constructible_v<Buffer>);
};

using BufferTypes = testing::Types<DeviceBuffer<int>, PinnedBuffer<int>>;
TYPED_TEST_SUITE(Buffers, BufferTypes, );

TYPED_TEST(Buffers, KnowTheirSize) {
  const TypeParam buffer(7);
  EXPECT_NE(buffer.data(), nullptr);
  EXPECT_EQ(buffer.size(), 7u);
  EXPECT_EQ(buffer.bytes(), 28u);
  EXPECT_EQ(TypeParam(0).data(), nullptr);
  EXPECT_EQ(TypeParam().size(), 0u);
}

TYPED_TEST(Buffers, MoveTheirMemoryAndFreeItOnce) {
  const harness::Meter meter;
  {
    TypeParam first(3);
    const int* const memory = first.data();
    TypeParam second(std::move(first));
    TypeParam third(5);
    third = std::move(second);
    EXPECT_EQ(third.data(), memory);
    EXPECT_EQ(third.size(), 3u);
  }
  EXPECT_EQ(meter.read().frees, meter.read().allocations);
}

TYPED_TEST(Buffers, RefuseASizeThatOverflows) {
  EXPECT_THROW(TypeParam(SIZE_MAX / 4 + 2), InputError);  // In bytes, this wraps round to 4.
}

TEST(DeviceBuffer, ThrowsWhenMemoryRunsOutAndThenWorksAgain) {
  EXPECT_THAT([] { return DeviceBuffer<char>(petabyte); },
              ThrowsMessage<CudaError>(HasSubstr("cudaErrorMemoryAllocation")));
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_NE(DeviceBuffer<char>(1).data(), nullptr);
}

TEST(DeviceBuffer, CopiesBothWays) {
  PinnedBuffer<int> pinned(3);
  for (int i = 0; i < 3; ++i) pinned[i] = 10 + i;
  DeviceBuffer<int> device(3);
  device.copy_from(pinned.data());
  std::vector<int> back(4, -1);
  device.copy_to(back.data());
  EXPECT_THAT(back, testing::ElementsAre(10, 11, 12, -1));
}

TEST(DeviceBuffer, CopiesNothingWhenEmpty) {
  DeviceBuffer<int> empty;
  EXPECT_NO_THROW(empty.copy_from(nullptr));
  EXPECT_NO_THROW(empty.copy_to(nullptr));
}

TEST(Memory, CountsBytesUpToTheLastThatFit) {
  EXPECT_EQ(byte_count(SIZE_MAX / 8, 8), SIZE_MAX - 7);
  EXPECT_THROW(byte_count(SIZE_MAX / 8 + 1, 8), InputError);
}

TEST(Memory, SaysWhatDoesNotFit) {
  EXPECT_NO_THROW(require_host_memory(1024, "a little"));
  EXPECT_NO_THROW(require_device_memory(1024, "a little"));
  EXPECT_THAT([] { require_host_memory(petabyte, "a lot"); },
              ThrowsMessage<InputError>(HasSubstr("a lot needs 1073741824 MiB of host memory")));
  EXPECT_THAT([] { require_device_memory(petabyte, "a lot"); },
              ThrowsMessage<InputError>(HasSubstr("of device memory, but only")));
}

}  // namespace
}  // namespace course
