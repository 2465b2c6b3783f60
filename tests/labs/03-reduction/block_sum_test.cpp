#include "block_sum_probe.hpp"
#include "harness/test.hpp"

namespace reduction {
namespace {

/// The values are small multiples of 1/4, so every order of additions is exact.
CourseSimCounts check_blocks(unsigned blocks, unsigned threads, unsigned calls) {
  harness::trying(
      fmt::format("blocks of {} threads{}", threads, calls > 1 ? ", which call it again" : ""));
  std::vector<float> values = harness::Random().whole_reals(blocks * calls * threads, -20, 99);
  std::vector<float> expected(blocks * calls);
  for (std::size_t i = 0; i < values.size(); ++i) expected[i / threads] += values[i] += 0.25f;

  harness::DeviceOutput<float> input(values), sums(expected.size());
  const harness::Meter meter;
  call_block_sum(input.data(), blocks, threads, calls, sums.data());
  const CourseSimCounts counts = meter.read();
  harness::expect_equal_values("sums", sums.read(), expected);

  const auto forbid = [](bool is_used, const std::string& what) {
    if (is_used) harness::fail("it uses " + what + "\nThis task is about a tree in shared memory.");
  };
  forbid(counts.shuffles > 0, "shuffles");
  forbid(counts.shared_atomics + counts.global_atomics > 0, "atomics");
  forbid(counts.stored_bytes > expected.size() * sizeof(float), "global memory");
  return counts;
}

TEST(PowersOfTwo, AreRight) {
  for (const unsigned threads : {128, 1, 2, 4, 32, 64, 256, 1024}) check_blocks(3, threads, 1);
}

TEST(AnySize, IsRight) {
  for (const unsigned threads : {7, 3, 6, 31, 33, 65, 96, 255, 257, 1000, 1023}) {
    check_blocks(2, threads, 1);
  }
  check_blocks(2, harness::Random().integer(100, 900), 1);
}

TEST(Again, StraightAway) {
  for (const unsigned threads : {128, 2, 32, 1024}) check_blocks(2, threads, 3);
}

/// In a tree of 10 steps, thread 0 reads one or two values in each.
CourseSimCounts check_steps() {
  const CourseSimCounts counts = check_blocks(1, 1024, 1);
  harness::expect_at_most("values that one thread reads from shared memory",
                          counts.busiest_thread_shared_reads, 32,
                          "No thread should add up the block in a loop. Let many threads add a "
                          "pair each, step by step.");
  return counts;
}

TEST(Steps, AreFew) { check_steps(); }

TEST(Tree, IsShortAndFreeOfConflicts) {
  const CourseSimCounts counts = check_steps();
  // The plain tree takes 73. One whose threads at work are spread over every warp takes 383.
  harness::expect_at_most(
      "shared loads by warps", counts.shared_loads, 150,
      "Halve the values in each step, and keep the threads at work side by side.");
  harness::expect_at_most("bank conflicts",
                          counts.load_bank_conflicts + counts.store_bank_conflicts, 8,
                          "Neighbouring threads should use neighbouring words.");
}

}  // namespace
}  // namespace reduction
