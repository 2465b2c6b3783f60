#include "harness/test.hpp"
#include "matrices.hpp"

#include <course/device_info.hpp>

namespace determinant {
namespace {

template <typename Real>
CourseSimCounts check_blocked(const Matrix& input, const Determinant& expected,
                              const std::string& kind = "") {
  const int n = input.n;
  harness::trying(describe(input, type_name<Real>) + kind);
  harness::DeviceOutput<Real> matrix(input.as<Real>()), pivots(n);
  auto reals = harness::DeviceOutput<Real>::scratch(scratch_size(n));
  auto indices = harness::DeviceOutput<int>::scratch(scratch_size(n));
  const harness::Meter meter;
  eliminate_blocked(matrix.data(), n, {reals.data(), indices.data()}, pivots.data());
  const CourseSimCounts counts = meter.read();

  const std::vector<Real> got = pivots.read();
  matrix.read();
  reals.check_guards();
  indices.check_guards();
  const auto unwritten = std::find_if(got.begin(), got.end(), harness::is_poison<Real>);
  if (unwritten != got.end()) {
    harness::fail(fmt::format("pivots[{}] was not written", unwritten - got.begin()));
  }
  expect_determinant(reference::product_of(got), expected, tolerance<Real>);
  expect_work_on_device(counts);
  return counts;
}

template <typename Real>
CourseSimCounts check_blocked(const Matrix& input, const std::string& kind = "") {
  return check_blocked<Real>(input, reference::determinant_of(input.values, input.n), kind);
}

TEST(Challenge, IsRightAroundEveryEdge) {
  check_blocked<double>({2, {0, 2, 3, 4}});
  check_blocked<float>({2, {1, 2, 0, 3}});
  harness::Random random;
  for (const int n : {1, 7, 8, 9, 15, 16, 17, 31, 32, 33, 49, 64, 65, 97}) {
    check_blocked<double>(sound_matrix(random, n));
  }
  for (const int n : {1, 33, 67}) check_blocked<float>(sound_matrix(random, n));
  harness::DeviceOutput<double> matrix({0, 2, 3, 4}), pivots(2), reals(scratch_size(2));
  harness::DeviceOutput<int> indices(scratch_size(2));
  harness::expect_refused_launch_throws([&] {
    eliminate_blocked(matrix.data(), 2, {reals.data(), indices.data()}, pivots.data());
  });
}

TEST(Challenge, PivotsOverTheWholeColumn) {
  harness::Random random;
  check_blocked<double>(uniform_matrix(random, 70));
  constexpr int n = 290;  // More rows than most blocks have threads.
  Matrix matrix = uniform_matrix(random, n);
  // A pivot from any other row would swamp the last two, and leave them multiples of one another.
  for (int i = 0; i < n - 2; ++i) matrix.at(i, 0) *= 1e-20;
  check_blocked<double>(matrix, ", whose first column is tiny but for its last two rows");
}

TEST(Challenge, TakesAnyScaleAndAColumnOfZeros) {
  harness::Random random;
  Matrix matrix = sound_matrix(random, 41);
  check_blocked<double>(scaled(matrix, 1e200), " of about 1e200");
  check_blocked<double>(scaled(matrix, 1e-200), " of about 1e-200");
  for (const double scale : {1e200, 1e-200}) {  // As floats, these rows would seem equal.
    check_blocked<double>(scaled({3, {0, 2, 1, 1e-20, 1, 1, 3, 4, 9}}, scale));
    check_blocked<double>(scaled({3, {3, 4, 9, 1, 2, 1, 1e-20, 1, 1}}, scale));
  }
  for (int i = 0; i < matrix.n; ++i) matrix.at(i, 5) = 0;
  check_blocked<double>(matrix, ", with zeros in column 5");
}

TEST(Challenge, StaysWithinTheBudget) {
  constexpr int n = 192;
  harness::Random random;
  const CourseSimCounts counts = check_blocked<double>(sound_matrix(random, n));
  harness::expect_at_most("launches", counts.launches, n / 2.0,
                          "Do all the steps of a panel in one launch.");
  const double warps = operation_count(n) / 2 / 32;
  harness::expect_at_most("sectors loaded and stored for 32 multiply-adds",
                          (counts.load_sectors + counts.store_sectors) / warps, 12,
                          "Apply a whole panel in one pass, with its inputs in shared memory. "
                          "`./course profile determinant blocked` shows which line moves most.");
  harness::expect_at_least("blocks for each launch", 1.0 * counts.blocks / counts.launches, 1.5,
                           "Share the update of the rest among many blocks.");
  expect_no_waits(counts);
}

TEST(Challenge, IsRightForLargeMatrices) {
  harness::Random random;
  for (const int n : {511, 513, 1025, 3001, 8192}) {
    if (!harness::gpu_has_room(2 * sizeof(double) * n * n) ||
        n > max_rows_a_multiprocessor * course::multiprocessor_count()) {
      if (n == 511) GTEST_SKIP() << "These sizes need a GPU.";
      break;
    }
    const KnownMatrix known = known_matrix(random, n);
    check_blocked<double>(known.matrix, known.determinant);
    if (n < 8192) check_blocked<float>(known.matrix, known.determinant);
  }
}

}  // namespace
}  // namespace determinant
