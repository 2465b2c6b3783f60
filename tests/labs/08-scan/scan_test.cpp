#include "scan.hpp"

#include "call_checks.hpp"
#include "scan_checks.hpp"

namespace scan::grading {
namespace {

/// Even tiles of 65,536 values need several blocks for this.
constexpr int measured_count = 200'003;

/// What a scan of ones shows about an answer.
struct Design {
  double tile_length;
  double instructions_per_value;
};

/// The sum of a tile of ones is its length, and that is the smallest sum that is left in `space`.
/// The result only chooses the length of an input, so a wrong guess cannot fail a correct answer.
Design find_design(int count) {
  harness::trying(fmt::format("{} values that are all 1", count));
  harness::DeviceOutput<unsigned> values(Array(count, 1)), sums(count), space(scan_space(count));
  const CourseSimCounts counts =
      measure([&] { exclusive_scan(values.data(), count, sums.data(), space.data()); });
  unsigned length = count;
  for (const unsigned sum : space.read()) {
    if (sum >= 32) length = std::min(length, sum);
  }
  return {1.0 * length, 1.0 * counts.warp_instructions / count};
}

CourseSimCounts check_parallel_scan() {
  const CourseSimCounts counts = check_scan(exclusive_scan, {measured_count});
  harness::expect_on_simulator(
      counts.polling_instructions == 0,
      "a block waits in a loop for another block\nKeep that for the challenge. In this task, "
      "start a new launch wherever you need the results of all the blocks.");
  expect_parallel_work(counts);

  harness::DeviceOutput<unsigned> values(measured_count), sums(measured_count),
      space(scan_space(measured_count));
  expect_earlier_visit(counts, measured_count, [&] {
    exclusive_scan(values.data(), measured_count, sums.data(), space.data());
  });
  return counts;
}

/// Returns the most values that a thread loads in a launch where it does most of the loading.
double longest_lone_loop(unsigned launches) {
  harness::DeviceOutput<unsigned> values(measured_count), space(scan_space(measured_count));
  const auto call = [&] {
    exclusive_scan(values.data(), measured_count, values.data(), space.data());
  };
  double longest = 0;
  CourseSimCounts before{};
  // The tile sums are scanned early, and never in the last launch.
  for (unsigned next = 2; next <= std::min(launches, 5U); ++next) {
    const CourseSimCounts after = measure_before_launch(next, call);
    const double busiest = after.busiest_thread_loaded_bytes - before.busiest_thread_loaded_bytes;
    if (2 * busiest > after.loaded_bytes - before.loaded_bytes) {
      longest = std::max(longest, busiest / sizeof(unsigned));
    }
    before = after;
  }
  return longest;
}

/// Scans `count` values that are 0, apart from a 7 at the start. Only the ends of the long grids
/// run, and they are enough to bring the 7 to the last sum. Returns that sum, if it is known.
std::optional<unsigned> last_sum_of(int count, int tile_length) {
  course::DeviceBuffer<unsigned> values(count), space(scan_space(count));  // New memory is 0.
  unsigned value = 7;
  unsigned* const last = values.data() + count - 1;
  CUDA_CHECK(cudaMemcpy(values.data(), &value, sizeof value, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaMemset(last, 0, sizeof value));
  const auto call = [&] { exclusive_scan(values.data(), count, values.data(), space.data()); };
  if (!harness::run_unchecked(call, count / tile_length / 2)) return std::nullopt;
  CUDA_CHECK(cudaMemcpy(&value, last, sizeof value, cudaMemcpyDeviceToHost));
  return value;
}

/// Checks an input that is too long to simulate whole. Some correct scans need the blocks that are
/// left out, so the result counts only if the same method works for two shorter inputs.
void check_ends_only(int tile_length) {
  const int square = tile_length * tile_length;
  harness::trying(fmt::format("{} values, which are more tiles than one block can scan at once",
                              square + 20011));
  if (last_sum_of(square / 2 + 20011, tile_length) != 7U) return;
  if (last_sum_of(square - 20011, tile_length) != 7U) return;
  harness::expect_on_simulator(
      last_sum_of(square + 20011, tile_length).value_or(7) == 7,
      "the last sum is wrong\nThe tile sums do not fit in one tile here. Scan them with as many "
      "levels as they need, or in a loop.");
}

TEST(AnyLength, IsRight) { check_any_length(exclusive_scan); }

TEST(InPlace, IsRight) { check_in_place(exclusive_scan); }

// A scan with only two levels is right until its tile sums no longer fit in one block. So the
// length that shows the mistake depends on the answer's own tiles.
TEST(ManyTiles, AreScanned) {
  const auto check_more_than = [](double count) {
    check_scan(exclusive_scan, {static_cast<int>(count) + 20011}, Output::separate,
               ", which may be more tiles than one block can scan at once");
  };
  check_more_than(1024 * 1024);
  for (const int count : harness::gpu_only({8192 * 8192})) check_more_than(count);
  if (!harness::on_simulator()) return;

  constexpr int whole_tiles = 15 * 4096;
  const auto [tile_length, instructions_per_value] = find_design(whole_tiles);
  // If longer inputs get longer tiles, the number of tiles has a limit.
  if (tile_length <= 1024 || find_design(2 * whole_tiles).tile_length != tile_length) return;
  // A group may execute 50 million warp instructions.
  const double longest = std::min(0x1p24, 30e6 / instructions_per_value);
  if (tile_length * tile_length <= longest) return check_more_than(tile_length * tile_length);
  if (tile_length <= 20'480) check_ends_only(tile_length);  // The device has room for this.
  check_more_than(longest);
}

TEST(Parallel, BlocksShareTheWork) {
  harness::expect_at_most("values that one thread goes through alone",
                          longest_lone_loop(check_parallel_scan().launches), 150,
                          "The tile sums are an array too. Scan them in parallel.");
}

TEST(Traffic, IsSmall) {
  harness::expect_at_most("bytes of global memory loaded and stored per value",
                          moved_bytes(check_parallel_scan()) / measured_count, 30,
                          "Scan each tile inside its block. Only the tile sums need to pass from "
                          "one block to another.");
}

}  // namespace
}  // namespace scan::grading
