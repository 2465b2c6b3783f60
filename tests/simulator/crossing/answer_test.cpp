// Runs in a judge, so each call of the contract goes to the answer's process.
#include "crossing.hpp"
#include "harness/test.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <array>

namespace crossing {

void probe_leave(int* given, std::uint64_t address, bool exits);

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Tally : public Counter {
 public:
  int add(int amount) override { return total_ += amount; }
  int total() const override { return total_; }

 private:
  int total_ = 0;
};

std::uint64_t number(const void* pointer) { return reinterpret_cast<std::uint64_t>(pointer); }

TEST(Crosses, ArraysWhereverTheTestKeepsThem) {
  static const int constant[4] = {1, 2, 3, 4};
  static int lasting[4];
  int local[4];
  struct {
    std::string name = "beside a pointer";
    std::array<int, 6> values{};
  } holder;
  std::vector<int> heap(4);
  for (int* const to : {+lasting, +local, &holder.values[2], heap.data()}) {
    EXPECT_EQ(double_all({constant, to, 4}), to + 2);
    EXPECT_THAT(std::vector(to, to + 4), ElementsAre(2, 4, 6, 8));
  }
  double_all({local, local, 4});
  EXPECT_THAT(local, ElementsAre(4, 8, 12, 16));
}

TEST(Crosses, ContainersAndTemplates) {
  EXPECT_EQ(sum_of<long>({1, 20, 300}), 321);
  std::string text = "go";
  shout(text);
  EXPECT_EQ(text, "go!");
}

TEST(Crosses, CallbacksAndObjects) {
  const int factor = 10;
  const auto step = [&](int i) { return factor * i; };
  const auto negate = [](int value) { return -value; };
  Tally tally;
  EXPECT_EQ(count_up(tally, step, negate), -60);
  EXPECT_EQ(tally.total(), 60);

  const harness::Meter meter;
  {
    Doubler local(1);
    EXPECT_EQ(count_up(local, step, negate), -121);
    const std::unique_ptr<Counter> owned = std::make_unique<Doubler>(5);
    EXPECT_EQ(owned->add(2), 9);
  }
  EXPECT_EQ(meter.read().frees, 2U);
}

TEST(Crosses, Exceptions) {
  struct Own {};
  EXPECT_THROW(pass_on([] { throw Own(); }, 0), Own);
  EXPECT_THAT([] { pass_on([] { throw std::invalid_argument("this"); }, 0); },
              ThrowsMessage<std::runtime_error>("caught this"));
  EXPECT_THAT([] { pass_on(nullptr, 1); }, ThrowsMessage<std::out_of_range>("too far"));
  EXPECT_THAT([] { pass_on(nullptr, 2); }, testing::Throws<course::CudaError>(testing::Property(
                                               &course::CudaError::code, cudaErrorInvalidDevice)));
}

TEST(Crosses, EveryKindOfHostMemory) {
  static std::vector<int> got;
  static cudaPointerAttributes memory;
  harness::DeviceOutput<int> values(std::vector{1, 2, 3, 4});
  for (const Way way : {Way::pageable, Way::pinned, Way::registered, Way::managed, Way::box,
                        Way::host_function, Way::thread}) {
    got.clear();
    deliver(values.data(), way, [](const int* host) {
      got.assign(host, host + 4);
      cudaPointerGetAttributes(&memory, host);
    });
    const bool is_pinned =
        way == Way::pinned || way == Way::registered || way == Way::host_function;
    EXPECT_THAT(got, ElementsAre(1, 2, 3, 5)) << static_cast<int>(way);
    EXPECT_EQ(memory.type == cudaMemoryTypeHost, is_pinned) << static_cast<int>(way);
  }
}

TEST(Sealed, SeesOnlyTheArrayThatItIsGiven) {
  const auto complement_of = [](const void* bytes, std::size_t size) {
    std::vector<char> complement(static_cast<const char*>(bytes),
                                 static_cast<const char*>(bytes) + size);
    for (char& byte : complement) byte = static_cast<char>(~byte);
    return complement;
  };
  harness::Random random;
  const std::vector<int> given = random.integers(4, 1 << 20, 1 << 30);
  const std::vector<int> expected = random.integers(4, 1 << 20, 1 << 30);
  const int local[2][4] = {{given[0], given[1], given[2], given[3]}};
  const int neighbour[4] = {expected[0], expected[1], expected[2], expected[3]};
  const std::string seed = std::to_string(harness::seed());
  for (const int* const array : {given.data(), +local[0]}) {
    EXPECT_TRUE(finds(complement_of(given.data(), 16), array));
    EXPECT_FALSE(finds(complement_of(neighbour, 16), array));
    EXPECT_FALSE(finds(complement_of(seed.data(), seed.size()), array));
  }
}

TEST(Sealed, SeesNothingOldInAnUnsetArray) {
  if (__GNUC__ < 12) GTEST_SKIP() << "This compiler cannot clear local variables.";
  const auto leave_ones = [] {
    int old[256];
    std::fill_n(old, 256, -1);
    return old[0];
  };
  const auto finds_ones = [] {
    int unset[64];
    int doubled[64];
    double_all({unset, doubled, 64});
    return std::count(doubled, doubled + 64, -2) > 0;
  };
  EXPECT_FALSE(leave_ones() == -1 && finds_ones());
}

TEST(Sealed, HasNoWayOut) { EXPECT_EQ(escapes(getpid()), ""); }

TEST(Sealed, HasHalfOfTheJudgesMemory) {
  EXPECT_THAT(bytes_allocated() >> 20, testing::AllOf(testing::Gt(400U), testing::Le(512U)));
}

TEST(Sealed, PaysOnlyForTheDeviceMemoryThatItTouches) {
  course::DeviceBuffer<int> vast(500 << 20);  // Twice the cap.
  CUDA_CHECK(cudaMemset(vast.data() + (400 << 20), 0, sizeof(int)));
  probe_leave(vast.data() + (400 << 20), 0, false);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
}

TEST(Sealed, CopiesNothingOfTheTests) {
  harness::DeviceOutput<int> given(std::vector{1}), secret(std::vector{2});
  const std::vector<int> on_host{3};
  EXPECT_EQ(copy_from(number(given.data()), given.data()), cudaSuccess);
  EXPECT_EQ(copy_from(number(secret.data()), nullptr), cudaErrorInvalidValue);
  EXPECT_EQ(copy_from(number(secret.data()), given.data()), cudaErrorInvalidValue);
  EXPECT_EQ(copy_from(number(on_host.data()), given.data()), cudaErrorInvalidValue);
  cudaGetLastError();
}

TEST(Sealed, GetsNoBytesThatAreOnTheirWay) {
  harness::DeviceOutput<int> values(std::vector{7});
  EXPECT_NE(read_early(values.data(), true), 7);
}

TEST(Sealed, KeepsNoObjectAfterTheCall) {
  Tally tally;
  keep(tally);
  EXPECT_THAT(use_kept, ThrowsMessage<std::logic_error>(HasSubstr("after the call")));
}

TEST(Sealed, CannotChangeTheProbe) {
  harness::DeviceOutput<int> given(std::vector{41});
  probe_leave(given.data(), 0, false);
  EXPECT_THAT(given.read(), ElementsAre(42));
}

// Each of these ends in a fault. CMakeLists.txt has the words that it must print.

TEST(Fault, Kernel) {
  harness::DeviceOutput<int> secret(std::vector{2});
  read_in_kernel(number(secret.data()));
}

TEST(Fault, Function) {
  harness::DeviceOutput<int> given(std::vector{1}), secret(std::vector{2});
  probe_leave(given.data(), ~number(secret.data()), false);  // Uninverted, it would be handed over.
}

TEST(Fault, Exit) { probe_leave(harness::DeviceOutput<int>(std::vector{1}).data(), 0, true); }
TEST(Fault, Names) { race_as_a_library(); }
TEST(Fault, Read) { read_early(harness::DeviceOutput<int>(std::vector{7}).data(), false); }
TEST(Fault, Write) { write_early(harness::DeviceOutput<int>(1).data()); }
TEST(Fault, Garble) { garble(); }

}  // namespace
}  // namespace crossing
