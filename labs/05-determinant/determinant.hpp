/// @file
/// Lab 05, the determinant: how a matrix is stored, and the contract of every task.
#pragma once

#include <course/not_started.hpp>

#include <cstddef>

/// Lab 05: the determinant, by Gaussian elimination with partial pivoting.
///
/// A matrix has `n` by `n` finite elements, stored row by row: `a[i][j]` is `matrix[i * n + j]`.
/// Every task is a template, and `Real` is `float` or `double`.
///
/// Unless its contract says otherwise, a function takes pointers to device memory, puts its work in
/// the default stream, does not wait for it, and copies nothing to the host. It throws
/// course::CudaError if a launch or a copy fails. CUB, Thrust, cuBLAS and cuSOLVER would do the
/// work for you, so using one of them fails a task.
namespace determinant {

/// The largest `n`. With it, `i * n + j` still fits in an `int`.
inline constexpr int max_side = 32768;

/// Task 1, in pivot.cu: brings the best pivot for step `k` into row `k`.
///
/// It finds the row, from `k` down, whose element in column `k` is largest in magnitude. Of equals,
/// any will do. It swaps that row with row `k`, from column `k` on. What lies to the left is no
/// longer needed: swap it or leave it. No other row changes.
///
/// @param matrix The matrix.
/// @param n Its side, from 1 to #max_side.
/// @param k The step, from 0 to `n - 1`.
/// @param pivots `n` elements. Only `pivots[k]` is written. It gets the new `a[k][k]`, *negated if
///   two rows were swapped*, since a swap changes the determinant's sign.
template <typename Real>
void choose_pivot(Real* matrix, int n, int k, Real* pivots);

/// Task 2, in update.cu: takes from each row below `k` the multiple of row `k` that would make its
/// element in column `k` zero.
///
/// For all i > k and j > k, `a[i][j]` becomes `a[i][j] - a[i][k] / a[k][k] * a[k][j]`. If
/// `a[k][k]` is 0 then so is the column below it, and those elements stay as they are. Row `k` and
/// column `k`, from `a[k][k]` on, are no longer needed and may be left holding anything. The rows
/// above and the columns to the left do not change.
///
/// @param matrix The matrix, after choose_pivot() for this step.
/// @param n Its side, from 1 to #max_side.
/// @param k The step, from 0 to `n - 1`. The last one has nothing to do.
template <typename Real>
void update_below(Real* matrix, int n, int k);

/// A product that may be far outside the range of a double.
struct Determinant {
  long sign;         ///< 1 or -1; 0 if a pivot is 0. An `int` would leave a gap of unset bytes.
  double log10_abs;  ///< The base-10 logarithm of its magnitude; minus infinity for 0.
  double smallest_pivot;  ///< The least magnitude of any pivot. A tiny one means "nearly singular".
};

/// Task 3, in product.cu: multiplies the pivots together, as a tree.
///
/// @param pivots `n` finite values, which are not changed.
/// @param n From 1 to #max_side.
/// @param result Room for the product, which holds nothing yet.
template <typename Real>
void multiply_pivots(const Real* pivots, int n, Determinant* result);

/// Three functions with the contracts of tasks 1 to 3. The program passes yours, and the tests of
/// task 4 pass their own.
template <typename Real>
struct Steps {
  /// As determinant::choose_pivot().
  void (*choose_pivot)(Real* matrix, int n, int k, Real* pivots);
  /// As determinant::update_below().
  void (*update_below)(Real* matrix, int n, int k);
  /// As determinant::multiply_pivots().
  void (*multiply_pivots)(const Real* pivots, int n, Determinant* result);
};

/// Task 4, in eliminate.cu: returns the determinant of a matrix on the host, by calling `steps`.
///
/// The matrix goes to the device once, and only the result comes back. From the first step to the
/// last, the host neither copies anything nor waits. All that is allocated is freed, even if a step
/// throws.
///
/// @param steps What does the work.
/// @param host_matrix The matrix, in *host* memory.
/// @param n Its side, from 1 to #max_side.
template <typename Real>
Determinant determinant_by_steps(const Steps<Real>& steps, const Real* host_matrix, int n);

/// Scratch space on the device, which holds nothing yet.
template <typename Real>
struct Scratch {
  Real* reals;   ///< Room for scratch_size() of them.
  int* indices;  ///< Room for as many again.
};

/// Returns how many elements each part of a Scratch has, for a matrix of side `n`.
constexpr std::size_t scratch_size(int n) { return 64 * std::size_t(n) + 4096; }

/// The challenge may count on at most this many rows for each multiprocessor of the device, which
/// lets one cooperative launch have a thread for every row.
inline constexpr int max_rows_a_multiprocessor = 512;

/// Task 5, the challenge, in blocked.cu: finds the pivots of the whole elimination, many columns at
/// a time. The handout gives the budget.
///
/// @param matrix The matrix, which may be left holding anything.
/// @param n Its side, from 1 up; see #max_rows_a_multiprocessor.
/// @param scratch Yours to use.
/// @param pivots Room for `n` elements. They get the pivots, with signs such that their product is
///   the determinant. A pivot is the largest of its column, or within 1% of that.
template <typename Real>
void eliminate_blocked(Real* matrix, int n, Scratch<Real> scratch, Real* pivots);

}  // namespace determinant
