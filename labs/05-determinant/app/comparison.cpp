#include "app/comparison.hpp"

#include "app/reference.hpp"
#include "app/result.hpp"

#include <course/cpu_timer.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace determinant {
namespace {

/// Returns results that are all as good as `Real` allows: of the matrix, of its transpose, and of
/// copies whose elements are off by a rounding error or two.
template <typename Real>
std::vector<Determinant> valid_results(const Matrix& matrix) {
  const int n = matrix.n;
  std::vector results{reference::determinant_of(matrix.as<Real>(), n),
                      reference::determinant_of(transposed(matrix).as<Real>(), n)};
  for (const int seed : {1, 2}) {
    Matrix shaken = random_matrix(n, seed);
    for (int i = 0; i < n * n; ++i) {
      const double error = 2 * std::numeric_limits<Real>::epsilon() * shaken.values[i];
      shaken.values[i] = matrix.values[i] * (1 + error);
    }
    results.push_back(reference::determinant_of(shaken.as<Real>(), n));
  }
  return results;
}

/// Returns whether rounding can explain why `result` is not `expected`.
template <typename Real>
bool is_within_rounding(const Matrix& matrix, const Determinant& result,
                        const Determinant& expected, const std::vector<Determinant>& valid) {
  double spread = expected.sign == 0 ? INFINITY : 0;
  for (const Determinant& other : valid) {
    const double distance = std::abs(other.log10_abs - expected.log10_abs);
    spread = std::fmax(spread, other.sign == expected.sign ? distance : INFINITY);
  }
  constexpr double margin = 100;  // Four samples say little about the fifth.
  if (margin * spread < 1) return agree(result, expected, margin * spread);
  // Not one digit is certain. All that can be asked is that the device met a small pivot too.
  const double small = std::sqrt(std::numeric_limits<Real>::epsilon()) * largest_magnitude(matrix);
  return !has_overflowed(result) &&
         result.smallest_pivot <= std::max(small, margin * expected.smallest_pivot);
}

}  // namespace

template <typename Real>
Comparison compare_with_reference(const Matrix& matrix, const Determinant& result) {
  using Verdict = Comparison::Verdict;
  const course::CpuTimer timer;
  const Determinant expected = reference::determinant_of(matrix.values, matrix.n);
  const double ms = timer.elapsed_ms();
  if (!has_overflowed(result) && agree(result, expected, tolerance<Real>)) {
    return {Verdict::right, "", ms};
  }

  const std::vector<Determinant> valid = valid_results<Real>(matrix);
  if (has_overflowed(result) && std::any_of(valid.begin(), valid.end(), has_overflowed)) {
    return {Verdict::overflowing, "", ms};
  }
  const std::string text =
      fmt::format("the device got {}, and the CPU {}", describe(result), describe(expected));
  return {is_within_rounding<Real>(matrix, result, expected, valid) ? Verdict::sensitive
                                                                    : Verdict::wrong,
          text, ms};
}

template Comparison compare_with_reference<float>(const Matrix&, const Determinant&);
template Comparison compare_with_reference<double>(const Matrix&, const Determinant&);

}  // namespace determinant
