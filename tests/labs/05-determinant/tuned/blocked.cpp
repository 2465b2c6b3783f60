// Puts the tuned version in place of the task's function, so that the task's tests run it. It
// also tests what only the tuned design could get wrong.

#include "../matrices.hpp"
#include "harness/test.hpp"
#include "tuned/elimination.hpp"

namespace determinant {

template <typename Real>
void eliminate_blocked(Real* matrix, int n, Scratch<Real> scratch, Real* pivots) {
  eliminate_tuned(matrix, n, scratch, pivots);
}

template void eliminate_blocked(float*, int, Scratch<float>, float*);
template void eliminate_blocked(double*, int, Scratch<double>, double*);

namespace {

/// Eliminates a matrix that starts `offset` elements after an aligned address.
template <typename Real>
Determinant eliminated(const Matrix& input, int offset = 0) {
  std::vector<Real> values = input.as<Real>();
  values.insert(values.begin(), offset, 0);
  harness::DeviceOutput<Real> matrix(values), pivots(input.n);
  auto reals = harness::DeviceOutput<Real>::scratch(scratch_size(input.n));
  auto indices = harness::DeviceOutput<int>::scratch(scratch_size(input.n));
  eliminate_tuned(matrix.data() + offset, input.n, {reals.data(), indices.data()}, pivots.data());
  return reference::product_of(pivots.read());
}

TEST(Tuned, TakesAMatrixThatIsNotAlignedForPairs) {
  harness::Random random;
  const KnownMatrix known = known_matrix(random, 66);
  expect_determinant(eliminated<double>(known.matrix, 1), known.determinant, tolerance<double>);
}

TEST(Tuned, GivesExactlyZeroForTwoEqualRows) {
  harness::Random random;
  Matrix matrix = uniform_matrix(random, 70);
  std::copy_n(&matrix.at(3, 0), matrix.n, &matrix.at(60, 0));
  EXPECT_EQ(eliminated<double>(matrix).sign, 0);
  EXPECT_EQ(eliminated<float>(matrix).sign, 0);
}

TEST(Tuned, TakesPivotsWhoseReciprocalsOverflow) {
  const Matrix matrix{3, {4, 8, 8, 2, 2, 0, 0, 0, 1}};  // Every step is exact.
  expect_determinant(eliminated<double>(scaled(matrix, 0x1p-1070)),
                     {-1, (3 - 3 * 1070) * std::log10(2.0), 0}, tolerance<double>);
  expect_determinant(eliminated<float>(scaled(matrix, 0x1p-140)),
                     {-1, (3 - 3 * 140) * std::log10(2.0), 0}, tolerance<float>);
}

TEST(Tuned, TakesWeightsThatNearlyDoubleInEveryStep) {
  Matrix matrix = zero_matrix(520);  // It also has more rows than one block can take.
  for (int i = 0; i < matrix.n; ++i) {
    std::fill_n(&matrix.at(i, 0), i, -0.99);
    matrix.at(i, i) = 1;
  }
  expect_determinant(eliminated<float>(matrix), {1, 0, 1}, tolerance<float>);
}

}  // namespace
}  // namespace determinant
