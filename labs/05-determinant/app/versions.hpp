/// @file
/// Two ways to calculate the determinant of a matrix on the host. Both use the student's tasks.
#pragma once

#include "determinant.hpp"

#ifdef COURSE_HAS_TUNED
#include "tuned/elimination.hpp"
#endif

#include <driver/versions.hpp>

#include <course/transfers.hpp>

#include <array>
#include <string>

namespace determinant {

/// A function with the contract of eliminate_blocked().
template <typename Real>
using Eliminate = void (*)(Real* matrix, int n, Scratch<Real> scratch, Real* pivots);

/// Whether the solutions' tuned version is linked. A students' copy of the course does not have it.
#ifdef COURSE_HAS_TUNED
inline constexpr bool has_tuned = true;
#else
inline constexpr bool has_tuned = false;
/// The tuned version, which is null here.
template <typename Real>
inline constexpr Eliminate<Real> eliminate_tuned = nullptr;
#endif

/// The device memory that eliminate_blocked() works in.
template <typename Real>
struct BlockedWork {
  /// Queues the elimination, and returns where its pivots will be.
  const course::DeviceBuffer<Real>& eliminate(Eliminate<Real> version) {
    version(matrix.data(), n, {reals.data(), indices.data()}, pivots.data());
    return pivots;
  }

  int n;  ///< The number of rows. The other members get their sizes from it.
  course::DeviceBuffer<Real> matrix{std::size_t(n) * n};  ///< The input.
  course::DeviceBuffer<Real> pivots{std::size_t(n)};      ///< The result.
  course::DeviceBuffer<Real> reals{scratch_size(n)};      ///< Scratch::reals.
  course::DeviceBuffer<int> indices{scratch_size(n)};     ///< Scratch::indices.
};

/// Returns the determinant, calculated with tasks 1 to 4.
template <typename Real>
Determinant by_steps(const Real* host_matrix, int n) {
  return determinant_by_steps<Real>({choose_pivot, update_below, multiply_pivots}, host_matrix, n);
}

/// Returns the determinant, calculated with the challenge and task 3.
template <typename Real, Eliminate<Real> version = eliminate_blocked<Real>>
Determinant by_blocks(const Real* host_matrix, int n) {
  BlockedWork<Real> work{n};
  course::DeviceBuffer<Determinant> product(1);
  work.matrix.copy_from(host_matrix);
  multiply_pivots(work.eliminate(version).data(), n, product.data());
  return course::to_host(product).front();
}

/// One way to calculate the determinant. It has the name of its last task, and operation_count()
/// measures its work.
template <typename Real>
struct Version : driver::Version<Determinant (*)(const Real* host_matrix, int n)> {
  std::vector<std::string> needs;   ///< The other tasks that it calls.
  int max_rows_per_multiprocessor;  ///< Limits the size of the matrix.
};

/// Returns the versions, in the order of their tasks.
template <typename Real>
std::array<Version<Real>, 2> versions() {
  const auto tuned = has_tuned ? by_blocks<Real, eliminate_tuned<Real>> : nullptr;
  return {{{{"eliminate", by_steps<Real>, 2e7}, {"pivot", "update", "product"}, max_side},
           {{"blocked", by_blocks<Real>, 8e7, tuned}, {"product"}, max_rows_a_multiprocessor}}};
}

}  // namespace determinant
